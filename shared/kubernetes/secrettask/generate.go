package secrettask

import (
	"crypto/rand"
	"errors"
	"fmt"
	"math/big"

	"tenon/shared/base/lazy"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
)

const (
	maxGeneratedLength = 4096
	maxCharacters      = 64 << 10
)

// recipe is one entry of the option generate: how to make a key's random value.
type recipe struct {
	length     int
	characters string
	version    *string
}

func (r *recipe) Options() option.Set {
	return option.Set{
		{Name: "length", Into: &r.length, Default: 32, Min: 1, Help: fmt.Sprintf("How many characters, up to %d.", maxGeneratedLength)},
		{
			Name: "characters", Into: &r.characters, Default: "a-zA-Z0-9",
			Help: "The characters to draw from. Letters and digits may be given as ranges.",
		},
		{
			Name: "version", Into: &r.version,
			Help: "Any text. The key gets a new value when this differs from the last run's, which counts as 1 if it had none. " +
				"A lower whole number changes nothing.",
		},
	}
}

// addGenerated adds a random value as the key's default, so a value that is already stored wins.
func (c *collector) addGenerated(key string, r recipe) error {
	text, err := r.generate()
	if err != nil {
		return fmt.Errorf("key %s: %w", key, err)
	}
	if r.version != nil && *r.version == "" {
		return fmt.Errorf("key %s: its version is empty; give it a value, or leave it out", key)
	} else if r.version != nil {
		c.versions[key] = *r.version
	}
	return c.addDefault(key, text)
}

func (r *recipe) generate() (string, error) {
	if len(r.characters) > maxCharacters {
		return "", fmt.Errorf("option characters is longer than the limit of %d KiB", maxCharacters>>10)
	}
	alphabet := value.Distinct([]rune(characterRange().ReplaceAllStringFunc(r.characters, expandRange)))
	if len(alphabet) < 2 {
		return "", errors.New("it needs at least two characters to draw from")
	}
	if r.length > maxGeneratedLength {
		return "", fmt.Errorf("it needs a length up to %d", maxGeneratedLength)
	}
	text := make([]rune, r.length)
	for i := range text {
		n, err := rand.Int(rand.Reader, big.NewInt(int64(len(alphabet))))
		if err != nil {
			return "", err
		}
		text[i] = alphabet[n.Int64()]
	}
	return string(text), nil
}

var characterRange = lazy.Regexp(`[a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9]`)

// expandRange turns "a-d" or "d-a" into "abcd".
func expandRange(span string) string {
	var all []byte
	for c := min(span[0], span[2]); c <= max(span[0], span[2]); c++ {
		all = append(all, c)
	}
	return string(all)
}
