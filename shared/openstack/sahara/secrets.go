package sahara

import (
	"slices"

	"tenon/shared/base/lazy"
	"tenon/shared/base/mask"
	"tenon/shared/base/value"
)

// Sahara does not mark a setting as secret, so its name has to tell.
var secretSetting = lazy.Regexp(`(?i)pass(word|wd|phrase)|secret|credential|(^|[^a-z])(pass|pwd|key|token)$|(access|account|api|private|auth)[-._]?(key|token)`)

// registerSecrets masks the values of the secret settings in all later output.
func registerSecrets(configs *value.Map, secrets *mask.Secrets) {
	for _, service := range configs.Keys() {
		for name, v := range configs.Map(service).All() {
			if secretSetting().MatchString(name) {
				secrets.Add(v)
			}
		}
	}
}

// maskConfigs returns both sides of a change with stars for the secret settings, and registers those.
func maskConfigs(current, desired *value.Map, secrets *mask.Secrets) (before, after *value.Map) {
	registerSecrets(current, secrets)
	registerSecrets(desired, secrets)
	before, after = current.Clone(), desired.Clone()
	for _, service := range slices.Concat(current.Keys(), desired.Keys()) {
		maskedCurrent, maskedDesired := mask.Pair(current.Map(service), desired.Map(service), secretSetting().MatchString)
		before.SetIf(current.Map(service) != nil, service, maskedCurrent)
		after.SetIf(desired.Map(service) != nil, service, maskedDesired)
	}
	return before, after
}
