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
	_, config, err := e.read(ctx)
	return config, err
}

// save writes tokens into the config of the user's auth provider. It writes in place, as kubectl does,
// so that the file keeps its owner and links, and no second file holds the tokens. It does not empty
// the file first, since other tasks may be reading it.
func (e lockedEntry) save(ctx context.Context, tokens map[string]string) error {
	whole, config, err := e.read(ctx)
	if err != nil {
		return err
	}
	maps.Copy(config, tokens)
	data, err := clientcmd.Write(*whole)
	if err == nil {
		_, err = e.WriteAt(data, 0)
	}
	if err != nil {
		return fmt.Errorf("saving the new tokens: %w", err)
	}
	return e.Truncate(int64(len(data)))
}

func (e lockedEntry) read(ctx context.Context) (whole *api.Config, providerConfig map[string]string, err error) {
	data, err := files.ReadFile(ctx, e.path)
	if err != nil {
		return nil, nil, err
	}
	if whole, err = clientcmd.Load(data); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", e.path, err)
	}
	user := whole.AuthInfos[e.name]
	if user == nil || user.AuthProvider == nil || user.AuthProvider.Config == nil {
		return nil, nil, fmt.Errorf("%s no longer has that user's auth provider", e.path)
	}
	return whole, user.AuthProvider.Config, nil
}
