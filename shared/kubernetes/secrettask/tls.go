package secrettask

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"

	"tenon/shared/base/option"
)

// keyPair is the option tls.
type keyPair struct{ cert, key, certFile, keyFile string }

func (k *keyPair) Options() option.Set {
	return option.Set{
		{Name: "cert", Into: &k.cert, Help: "The certificate, and then any chain, as PEM text."},
		{Name: "key", Into: &k.key, Secret: true, Help: "The private key as PEM text, not encrypted."},
		{Name: "cert_file", Into: &k.certFile, Help: "A file in place of `cert`."},
		{Name: "key_file", Into: &k.keyFile, Help: "A file in place of `key`."},
	}
}

func (c *collector) addKeyPair(ctx context.Context, k *keyPair) error {
	add := func(field, key, text, path string) error {
		if (text == "") == (path == "") {
			return fmt.Errorf("give either %s or %[1]s_file", field)
		} else if text != "" {
			return c.add(key, text)
		}
		return c.addFile(ctx, file{key, path})
	}
	if err := errors.Join(add("cert", "tls.crt", k.cert, k.certFile), add("key", "tls.key", k.key, k.keyFile)); err != nil {
		return err
	}
	if _, err := tls.X509KeyPair([]byte(c.data["tls.crt"]), []byte(c.data["tls.key"])); err != nil {
		return fmt.Errorf("%s and %s are not a certificate and its key: %w", cmp.Or(k.certFile, "cert"), cmp.Or(k.keyFile, "key"), err)
	}
	c.typeIfNew = "kubernetes.io/tls"
	return nil
}
