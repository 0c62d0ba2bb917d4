package auth

import (
	"crypto/tls"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"tenon/shared/base/transport"
)

// messagePaths is where services put their own words, the most exact first.
var messagePaths = []string{
	"error.message", // Heat, Keystone
	"error_message", // Sahara
	"*.message",     // Nova, Neutron: under a key that names the fault
	"NeutronError",
	"message",
	"explanation", // Heat, when its message is null
	"error.type",
	"title",
}

// explained puts the service's own message into an HTTP error, and says how to fix a failed TLS handshake.
func explained(err error) error {
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return fmt.Errorf("%w; name the authority to trust with ca_cert (cacert in clouds.yaml, OS_CACERT)", err)
	}
	refusal, refused := errors.AsType[*transport.Refusal](err)
	if !refused || !gjson.ValidBytes(refusal.Body) {
		return err
	}
	for _, path := range messagePaths {
		if message := strings.TrimSpace(gjson.GetBytes(refusal.Body, path).Str); message != "" {
			refusal.Reason = message
			break
		}
	}
	return err
}
