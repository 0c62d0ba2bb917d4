package stack

import (
	"maps"
	"slices"
	"strings"

	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/stack/digest"
	"tenon/shared/openstack/heat/template"
)

// digestFile is the entry of a stack's files that holds the digests of its hidden parameters.
const digestFile = template.OwnFilePrefix + "hidden-parameters"

// HasDigests tells whether a stack's hidden values can be compared.
func HasDigests(stored template.Inputs) bool { return stored.Files[digestFile].Text != "" }

// compareSecrets compares the values that Heat masks with their stored digests.
func (p *Planner) compareSecrets(comparison *template.Comparison, diff *difference) {
	secrets := comparison.Secrets(diff.send.Environment)
	diff.secrets = map[string]string{}
	for _, secret := range secrets {
		diff.secrets[secret.Key()] = secret.Meaning
	}
	masked := slices.DeleteFunc(secrets, func(secret template.Secret) bool { return !secret.Masked })
	var verdicts map[string]digest.Verdict
	if len(masked) > 0 && !p.IgnoreHidden {
		verdicts = diff.digests.Check(diff.secrets)
	}
	diff.secretsAreSame = len(verdicts) > 0 && len(masked) == len(diff.secrets)
	var unknown []string
	for _, secret := range masked {
		verdict := verdicts[secret.Key()]
		diff.secretsAreSame = diff.secretsAreSame && verdict == digest.Same
		switch {
		case verdict == digest.Same || p.IgnoreHidden:
			comparison.Same(secret)
		case verdict == digest.Different:
			comparison.Differs(secret, true)
		default:
			comparison.Differs(secret, false)
			unknown = append(unknown, secret.Name)
		}
	}
	if unknown != nil {
		diff.notes = append(diff.notes, "Heat masks the hidden parameters "+strings.Join(unknown, ", ")+
			" and the stack had no digest to compare them with; one update stores it.")
	}
}

// digestsToStore returns the digests to store, or "" for none. A partial update cannot remove the old
// ones, so it overwrites those that no longer hold.
func (p *Planner) digestsToStore(diff *difference, partial bool) string {
	switch {
	case len(diff.secrets) == 0 || p.IgnoreHidden && !partial:
		return ""
	case p.IgnoreHidden:
		return diff.digests.Forgetting(slices.Collect(maps.Keys(diff.secrets))).String()
	case partial && diff.secretsAreSame:
		return "" // The stored digests still hold, and one of them may be of more secrets than this task gives.
	case partial:
		return diff.digests.With(diff.secrets).String()
	default:
		return digest.New(diff.secrets).String()
	}
}

// storedHiddenValue returns a function that tells a plan how sure it can be of a hidden value that counts as unchanged.
func (p *Planner) storedHiddenValue(current *heatapi.Stack) func(same any) any {
	return func(same any) any {
		switch {
		case p.IgnoreHidden:
			return template.Unseen{}
		case current.UpdatedAt == "": // The stack was never updated, so the digest is still accurate.
			return same
		default:
			return template.Presumed{Value: same}
		}
	}
}
