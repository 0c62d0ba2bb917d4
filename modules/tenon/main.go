// Tenon runs one module, for Ansible, for Salt or for a person.
package main

import (
	"os"

	"tenon/modules/tenon/list"
	"tenon/shared/front/cli"
)

func main() { os.Exit(cli.Main(list.Modules)) }
