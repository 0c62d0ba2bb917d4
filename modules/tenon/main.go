// Tenon runs one module, for Ansible, for Salt or for a person.
package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"tenon/modules/tenon/list"
	"tenon/shared/front/cli"
)

func main() {
	putOffFirstCollection()
	os.Exit(cli.Main(list.Modules))
}

// putOffFirstCollection lets the heap reach 12 MiB in place of 4, so that most tasks end before any garbage is collected.
func putOffFirstCollection() {
	usual := debug.SetGCPercent(300)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
