// Command reader runs Tenon's reader for the trial of YAML. Its first argument names a JSON list of
// texts. To the second it writes a list of each one's value as JSON, or else its error.
package main

import (
	"encoding/json"
	"os"

	"tenon/shared/base/value"
)

func main() {
	var texts []string
	if err := json.Unmarshal(must(os.ReadFile(os.Args[1])), &texts); err != nil {
		panic(err)
	}
	answers := make([]map[string]string, len(texts))
	for i, text := range texts {
		if document, err := value.ParseMap([]byte(text)); err != nil {
			answers[i] = map[string]string{"error": err.Error()}
		} else {
			answers[i] = map[string]string{"value": string(value.JSON(document))}
		}
	}
	if err := os.WriteFile(os.Args[2], must(json.Marshal(answers)), 0o600); err != nil {
		panic(err)
	}
}

func must(data []byte, err error) []byte {
	if err != nil {
		panic(err)
	}
	return data
}
