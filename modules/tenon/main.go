// Tenon runs one module, for Ansible, for Salt or for a person.
package main

import (
	"os"
	"runtime"

	"tenon/modules/tenon/list"
	"tenon/shared/front/cli"
)

// ballast puts off the first garbage collection, so that most tasks end before it. Nothing touches it, so it takes no memory.
var ballast = make([]byte, 6<<20)

func main() {
	status := cli.Main(list.Modules)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}
