package ansible

import (
	"fmt"

	"tenon/shared/base/value"
)

// SecretsKey is where a result has the values that ansible-core is to mask for the rest of the run.
const SecretsKey = "_ansible_new_secrets"

// takesSecrets tells whether that key is safe to send. A core before 2.22 prints it in a warning, and
// ANSIBLE_DEBUG prints a module's whole output.
func takesSecrets(flat *value.Map) bool {
	var major, minor int
	_, err := fmt.Sscanf(flat.Text("_ansible_version"), "%d.%d", &major, &minor)
	return err == nil && (major > 2 || major == 2 && minor >= 22) && flat.Get("_ansible_debug") == false
}
