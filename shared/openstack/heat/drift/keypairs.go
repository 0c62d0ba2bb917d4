package drift

import (
	"cmp"
	"strings"

	"tenon/shared/openstack/cloudapi"
)

var keyPair = &kind{
	name: "OS::Nova::KeyPair", collection: cloudapi.KeyPairs, onMissing: restoreKey, hasNameAsID: true,
	ignored: "save_private_key", uses: "name type user",
	compared: []property{compared("public_key", func(c *check, declared any) {
		if live := c.live.Text(c.field); strings.TrimSpace(live) != strings.TrimSpace(text(declared)) {
			doubtOtherUsersKey(c)
			c.differs(declared, live).whyNot = needsReplacement
		}
	})},
}

// doubtOtherUsersKey leaves a key pair unchecked if another user may own it. Nova keeps key pairs by user, not by project.
func doubtOtherUsersKey(c *check) {
	user := first(c.where(cloudapi.Collection{}, signedInUser, "")).Text("name")
	if owner := cmp.Or(c.declared.Get("user"), c.Stack.Raw.Get("stack_owner")); owner != user {
		c.giveUp("Nova shows a key pair only to the user who made it, who may not be this one")
	}
}

func restoreKey(c *check) {
	doubtOtherUsersKey(c)
	if c.LacksValues() || c.declared.Text("public_key") == "" {
		c.absence.whyNot = "Tenon does not have its public key; give the key pair another name"
		return
	}
	c.absence.fixWith(create(c.collection, only(c.declared, "name", "public_key", "type")), Recreate)
}
