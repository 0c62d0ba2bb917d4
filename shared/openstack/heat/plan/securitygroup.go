package plan

import (
	"cmp"
	"fmt"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/expression"
)

// loseRulesLeftOut is for a security group whose own list of rules changes. Heat then deletes every rule that is not in it.
func (n *resourceNode) loseRulesLeftOut(all byID) {
	wanted, isLost := n.wanted("rules"), min(n.changes.of("rules"), n.isKept())
	if !expression.IsKnown(wanted) {
		isLost = maybe
	}
	if wanted != nil {
		n.loseRules(all, n.ruleKeys(wanted), isLost, "the new rules of security group "+n.path+" leave it out")
	}
}

// loseRules records the loss of the rules that a security group has, except those that its own property gave it
// and those in kept.
func (n *resourceNode) loseRules(all byID, kept map[string]bool, isLost truth, why string) {
	rules, areKnown := n.Cloud.SecurityGroupRules(n.current.PhysicalID)
	if !areKnown {
		n.lose(all, typeRule, "", engine.Any, maybe, why+" "+unknownNote("the rules that it has"))
	}
	own := n.ruleKeys(n.applied("rules"))
	for _, rule := range rules {
		id, key := rule.Text("id"), ruleKey(rule, rule.Text("remote_group_id"), rule.Text("remote_ip_prefix"))
		if isResource := all[id] != nil; isResource && kept[key] { // An older Heat deletes it, and creates an equal one.
			n.lose(all, typeRule, id, "", maybe, "security group "+n.path+" now has the same rule")
		} else if isResource || !own[key] && !kept[key] {
			n.lose(all, typeRule, id, "(rule "+id+")", isLost, why)
		}
	}
}

// ruleKeys identifies the rules that a group's property gives it.
func (n *resourceNode) ruleKeys(property any) map[string]bool {
	keys, hasEgress := map[string]bool{}, false
	for _, rule := range value.Only[*value.Map](expression.AsList(property)) {
		hasEgress = hasEgress || rule.Text("direction") == "egress"
		if rule.Text("remote_mode") == "remote_group_id" {
			keys[ruleKey(rule, cmp.Or(rule.Text("remote_group_id"), n.current.PhysicalID), "")] = true
		} else {
			keys[ruleKey(rule, "", rule.Text("remote_ip_prefix"))] = true
		}
	}
	for _, family := range []string{"IPv4", "IPv6"} {
		key := ruleKey(value.MapOf("direction", "egress", "ethertype", family), "", "")
		keys[key] = keys[key] || !hasEgress
	}
	return keys
}

func ruleKey(rule *value.Map, group, prefix string) string {
	ports := text(rule.Get("port_range_min")) + "-" + text(rule.Get("port_range_max"))
	if ports == "1-65535" { // Neutron stores that as every port.
		ports = "-"
	}
	return fmt.Sprintln(rule.Text("direction"), rule.Text("ethertype"), rule.Text("protocol"), ports, group, prefix)
}
