package kubeapi

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"syscall"
	"time"

	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"tenon/shared/base/files"
	"tenon/shared/base/parallel"
)

const (
	maxLockWait = 2 * time.Minute
	lockPause   = 20 * time.Millisecond
	// roomForTokens is more than new tokens are likely to add to a file.
	roomForTokens = 16 << 10
)

// userEntry is where a kubeconfig's user is written. The path is empty unless that is on this host.
type userEntry struct{ name, path string }

// lockedEntry is a userEntry whose file no other task writes until it is closed.
type lockedEntry struct {
	userEntry
	*os.File
}

// lock opens the user's file for writing, and waits for its turn. The lock is the system's, so a
// task that is killed leaves none behind.
func (e userEntry) lock(ctx context.Context) (lockedEntry, error) {
	if info, err := os.Stat(e.path); err != nil || !info.Mode().IsRegular() {
		return lockedEntry{}, errors.New("the kubeconfig is not a plain file on this host")
	}
	file, err := os.OpenFile(e.path, os.O_RDWR, 0)
	if err != nil {
		return lockedEntry{}, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, maxLockWait, fmt.Errorf("another process has locked %s for %s", e.path, maxLockWait))
	defer cancel()
	for {
		err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if err == nil {
			return lockedEntry{e, file}, nil
		}
		if !errors.Is(err, syscall.EWOULDBLOCK) || parallel.Sleep(ctx, lockPause) != nil {
			return lockedEntry{}, errors.Join(context.Cause(ctx), err, file.Close())
		}
	}
}

// providerConfig returns the config of the user's auth provider, as the file has it now.
func (e lockedEntry) providerConfig(ctx context.Context) (map[string]string, error) {
	data, err := files.ReadFile(ctx, e.path)
	if err != nil {
		return nil, err
	}
	_, config, err := e.parse(data)
	return config, err
}

// checkRoom fails if the file cannot grow enough for new tokens. It is called before the old ones are spent.
func (e lockedEntry) checkRoom(ctx context.Context) error {
	old, err := files.ReadFile(ctx, e.path)
	if err != nil {
		return err
	}
	return errors.Join(reserve(e.File, old, len(old)+roomForTokens), e.Truncate(int64(len(old))))
}

// save writes tokens into the config of the user's auth provider.
func (e lockedEntry) save(ctx context.Context, tokens map[string]string) error {
	old, err := files.ReadFile(ctx, e.path)
	if err != nil {
		return err
	}
	whole, config, err := e.parse(old)
	if err != nil {
		return err
	}
	maps.Copy(config, tokens)
	data, err := clientcmd.Write(*whole)
	if err == nil {
		err = replaceContent(e.File, old, data)
	}
	if err != nil {
		return fmt.Errorf("saving the new tokens: %w; you may have to sign in again", err)
	}
	return nil
}

func (e lockedEntry) parse(data []byte) (whole *api.Config, providerConfig map[string]string, err error) {
	if whole, err = clientcmd.Load(data); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", e.path, err)
	}
	user := whole.AuthInfos[e.name]
	if user == nil || user.AuthProvider == nil || user.AuthProvider.Config == nil {
		return nil, nil, fmt.Errorf("%s no longer has that user's auth provider", e.path)
	}
	return whole, user.AuthProvider.Config, nil
}
