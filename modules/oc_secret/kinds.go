package ocsecret

import (
	"crypto/rand"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"regexp"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/kubernetes/dataobject"
)

const dockerKey = ".dockerconfigjson"

var typeOfLoneKey = map[string]string{dockerKey: "kubernetes.io/dockerconfigjson", ".dockercfg": "kubernetes.io/dockercfg"}

// registry has the fields of a registry's entry in kubectl's order, so that the same credentials
// give the same bytes.
type registry struct {
	server   string
	password option.Verbatim

	Username string `json:"username"`
	Password string `json:"password"`
	Email    string `json:"email,omitempty"`
	Auth     []byte `json:"auth"`
}

func (r *registry) Options() option.Set {
	return option.Set{
		{Name: "server", Into: &r.server, Required: true, Help: "The registry's host."},
		{Name: "username", Aliases: []string{"user"}, Into: &r.Username, Required: true, Help: "The user."},
		{Name: "password", Into: &r.password, Required: true, Secret: true, Help: "The password or token."},
		{Name: "email", Into: &r.Email, Help: "The user's address."},
	}
}

func (g gatherer) registry(r *registry) (err error) {
	if r.Password, err = g.asText("password", r.password.Value); err != nil {
		return err
	}
	r.Auth = []byte(r.Username + ":" + r.Password)
	g.run.Secrets.Add(string(r.Auth))
	config, err := json.Marshal(map[string]any{"auths": map[string]any{r.server: r}})
	g.spec.TypeIfNew = typeOfLoneKey[dockerKey]
	return errors.Join(err, g.add(dockerKey, string(config)))
}

type keyPair struct{ certFile, keyFile string }

func (k *keyPair) Options() option.Set {
	return option.Set{
		{Name: "cert_file", Into: &k.certFile, Required: true, Help: "A PEM file with the certificate, and then any chain."},
		{Name: "key_file", Into: &k.keyFile, Required: true, Help: "A PEM file with the private key, not encrypted."},
	}
}

func (g gatherer) keyPair(k *keyPair) error {
	if err := errors.Join(g.file(0, file{"tls.crt", k.certFile}), g.file(0, file{"tls.key", k.keyFile})); err != nil {
		return err
	}
	if _, err := tls.X509KeyPair([]byte(g.spec.Data["tls.crt"]), []byte(g.spec.Data["tls.key"])); err != nil {
		return fmt.Errorf("%s and %s are not a certificate and its key: %w", k.certFile, k.keyFile, err)
	}
	g.spec.TypeIfNew = "kubernetes.io/tls"
	return nil
}

const (
	maxGenerated  = 4096
	maxCharacters = 64 << 10
)

type recipe struct {
	length     int
	characters string
}

func (r *recipe) Options() option.Set {
	return option.Set{
		{Name: "length", Into: &r.length, Default: 32, Min: 1, Help: fmt.Sprintf("How many characters, up to %d.", maxGenerated)},
		{
			Name: "characters", Into: &r.characters, Default: "a-zA-Z0-9",
			Help: "The characters to draw from. Letters and digits may be given as ranges.",
		},
	}
}

var characterRange = regexp.MustCompile(`[a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9]`)

func spellOut(span string) string {
	var all []byte
	for c := min(span[0], span[2]); c <= max(span[0], span[2]); c++ {
		all = append(all, c)
	}
	return string(all)
}

func (g gatherer) generated(key string, r recipe) error {
	if len(r.characters) > maxCharacters {
		return fmt.Errorf("key %s: characters passes the limit of %d KiB", key, maxCharacters>>10)
	}
	alphabet := value.Distinct([]rune(characterRange.ReplaceAllStringFunc(r.characters, spellOut)))
	if len(alphabet) < 2 {
		return fmt.Errorf("key %s: needs at least two characters to draw from", key)
	} else if r.length > maxGenerated {
		return fmt.Errorf("key %s: needs a length up to %d", key, maxGenerated)
	}
	drawn := make([]rune, r.length)
	for i := range drawn {
		n, err := rand.Int(rand.Reader, big.NewInt(int64(len(alphabet))))
		if err != nil {
			return err
		}
		drawn[i] = alphabet[n.Int64()]
	}
	// Adding it checks the key against the other sources.
	if err := g.add(key, string(drawn)); err != nil {
		return err
	}
	delete(g.spec.Data, key)
	if g.spec.Initial == nil {
		g.spec.Initial = dataobject.Data{}
	}
	g.spec.Initial[key] = string(drawn)
	return nil
}
