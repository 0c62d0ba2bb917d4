package value_test

import (
	"fmt"
	"strings"
	"testing"

	"tenon/shared/base/value"
)

func stackOf(servers int) []byte {
	var text strings.Builder
	text.WriteString("heat_template_version: 2018-08-31\nresources:\n")
	for i := range servers {
		fmt.Fprintf(&text, `  web%d: # One of many.
    type: OS::Nova::Server
    properties:
      flavor: {get_param: flavor}
      networks: [{network: "private", port: %d}]
      user_data: |
        #!/bin/sh
        echo ready
`, i, i)
	}
	return []byte(text.String())
}

func BenchmarkParse(b *testing.B) {
	for _, servers := range []int{1, 1000} {
		text := stackOf(servers)
		b.Run(fmt.Sprint(servers), func(b *testing.B) {
			for b.Loop() {
				if _, err := value.Parse(text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkYAML(b *testing.B) {
	stack, _ := value.Parse(stackOf(1000))
	for b.Loop() {
		value.YAML(stack)
	}
}
