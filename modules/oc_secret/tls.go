package ocsecret

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"

	"tenon/shared/base/option"
)

// keyPair is the option tls.
type keyPair struct{ certFile, keyFile string }

func (k *keyPair) Options() option.Set {
	return option.Set{
		{Name: "cert_file", Into: &k.certFile, Required: true, Help: "A PEM file with the certificate, and then any chain."},
		{Name: "key_file", Into: &k.keyFile, Required: true, Help: "A PEM file with the private key, not encrypted."},
	}
}

func (c *collector) addKeyPair(ctx context.Context, k *keyPair) error {
	if err := errors.Join(c.addFile(ctx, file{"tls.crt", k.certFile}), c.addFile(ctx, file{"tls.key", k.keyFile})); err != nil {
		return err
	}
	if _, err := tls.X509KeyPair([]byte(c.data["tls.crt"]), []byte(c.data["tls.key"])); err != nil {
		return fmt.Errorf("%s and %s are not a certificate and its key: %w", k.certFile, k.keyFile, err)
	}
	c.typeIfNew = "kubernetes.io/tls"
	return nil
}
