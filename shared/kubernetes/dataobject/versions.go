package dataobject

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"tenon/shared/base/value"
	"tenon/shared/kubernetes/kubeapi"
)

// versionsRecord has the version of each generated key, unless that is firstVersion.
const versionsRecord record = "tenon.cloud/generated"

const firstVersion = "1"

// rotate drops each stored key whose default has a new version, and records the versions in the object.
func (o *observation) rotate(object *kubeapi.Object, stored Data) error {
	if len(o.Versions) == 0 {
		return nil
	}
	recorded, err := versionsRecord.read(object)
	if err != nil {
		return err
	}
	versions := recorded.Map("versions").Clone()
	for _, key := range slices.Sorted(maps.Keys(o.Versions)) {
		was, wanted := cmp.Or(versions.Text(key), firstVersion), o.Versions[key]
		if number, err := strconv.Atoi(wanted); err == nil { // 02 is 2.
			wanted = strconv.Itoa(number)
		}
		if _, exists := stored[key]; exists && isLower(wanted, was) { // An old checkout must not rotate a live password.
			o.run.Warn("Key %s of %s is at version %s already, so the lower version %s leaves it alone. To rotate it, give a higher version.", key, o.Ref, was, wanted)
			continue
		} else if wanted != was {
			delete(stored, key)
		}
		versions.Set(key, wanted)
		if wanted == firstVersion {
			versions.Delete(key)
		}
	}
	if versions.Len() == 0 {
		versionsRecord.write(object, nil)
	} else {
		versionsRecord.write(object, value.MapOf("versions", value.Sorted(versions)))
	}
	return nil
}

func isLower(version, than string) bool {
	a, errA := strconv.Atoi(version)
	b, errB := strconv.Atoi(than)
	return errA == nil && errB == nil && a < b
}
