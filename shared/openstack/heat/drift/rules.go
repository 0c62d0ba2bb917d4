package drift

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/openstack/cloudapi"
)

const typeRule = "OS::Neutron::SecurityGroupRule"

var securityGroup = &kind{
	name: "OS::Neutron::SecurityGroup", collection: cloudapi.SecurityGroups,
	compared: []property{
		compared("name", setting()), compared("description", setting()), compared("stateful", setting(Attach)), compared("rules", ownRules),
	},
}

var securityGroupRule = &kind{
	name: typeRule, collection: cloudapi.Rules, onMissing: restoreRule, ignored: "description",
	uses: "security_group direction ethertype protocol port_range_min port_range_max remote_group remote_ip_prefix",
}

var ruleFields = []string{"direction", "ethertype", "protocol", "port_range_min", "port_range_max", "remote_ip_prefix", "remote_group_id", "remote_address_group_id"}

// ownRules compares the rules that a group lists itself. Those that are resources of the stack are checked as such.
func ownRules(c *check, declared any) {
	var wanted []*value.Map
	for _, written := range mappings(declared) {
		rule := value.MapOf("direction", "ingress", "ethertype", "IPv4")
		rule.Update(only(written, "direction", "ethertype", "protocol", "port_range_min", "port_range_max", "description"))
		if written.Text("remote_mode") == "remote_group_id" {
			rule.Set("remote_group_id", cmp.Or(written.Text("remote_group_id"), c.PhysicalID))
		} else {
			rule.Update(only(written, "remote_ip_prefix"))
		}
		wanted = append(wanted, rule)
	}
	live := c.live.Maps("security_group_rules")
	for _, rule := range without(wanted, live, ruleKey) {
		sent := rule.Clone()
		sent.Set("security_group_id", c.PhysicalID)
		c.differs(rule, nil).fixWith(create(cloudapi.Rules, sent))
	}
	extra := matching(without(live, wanted, ruleKey), func(rule *value.Map) bool { return c.byID[rule.Text("id")] == nil })
	// Heat deletes the rules for egress that a new group has, if the group lists any of its own.
	listsEgress := slices.ContainsFunc(wanted, isEgress)
	extra = without(extra, matching(usualRules, func(*value.Map) bool { return !listsEgress }), ruleKey)
	if extra != nil {
		extra = without(extra, matching(c.defaultRules(), func(rule *value.Map) bool { return !listsEgress || !isEgress(rule) }), ruleKey)
	}
	keepsEgress := listsEgress || slices.ContainsFunc(without(live, extra, ruleKey), isEgress)
	for _, rule := range c.surelyExtra(extra) {
		d := c.differs(nil, only(rule, append([]string{"id", "description"}, ruleFields...)...))
		if keepsEgress || !isEgress(rule) {
			d.removeRule(rule)
		} else {
			d.whyNot = "the group's default rules for egress are gone, so removing this rule would block all outgoing traffic"
		}
	}
}

func (d *Difference) removeRule(rule *value.Map) {
	d.fixWith(remove(cloudapi.Rules, rule.Text("id")), Remove).deletes = deletedObject{label: "rule " + rule.Text("id"), kind: typeRule}
}

func isEgress(rule *value.Map) bool { return rule.Text("direction") == "egress" }

// usualRules is what Neutron gives a new group, unless the cloud has rules of its own for that.
var usualRules = []*value.Map{value.MapOf("direction", "egress", "ethertype", "IPv4"), value.MapOf("direction", "egress", "ethertype", "IPv6")}

func (c *check) defaultRules() (rules []*value.Map) {
	if transport.Status(c.ask(question{topic{cloudapi.DefaultRules, everyObject}, ""}).err) == http.StatusNotFound {
		return nil // An older Neutron has only the usual ones.
	}
	for _, template := range c.all(cloudapi.DefaultRules) {
		rule := template.Clone()
		rule.SetIf(rule.Text("remote_group_id") == "PARENT", "remote_group_id", c.PhysicalID)
		if rule.Get("used_in_non_default_sg") == true {
			rules = append(rules, rule)
		}
	}
	return rules
}

// restoreRule has Heat make the rule anew. Heat would never delete a rule that Tenon made, since it would not know its id.
func restoreRule(c *check) {
	if c.IsExternal || c.LacksValues() {
		return
	}
	wanted := value.MapOf("direction", "ingress", "ethertype", "IPv4", "protocol", "tcp")
	wanted.Update(c.declared)
	wanted.Set("remote_group_id", c.idOf(cloudapi.SecurityGroups, wanted.Text("remote_group")))
	group := c.get(cloudapi.SecurityGroups, c.idOf(cloudapi.SecurityGroups, wanted.Text("security_group")))
	// Otherwise the same update must also recreate a group.
	c.isHarmlessToRecreate = group != nil && (wanted.Text("remote_group_id") == "" || c.get(cloudapi.SecurityGroups, wanted.Text("remote_group_id")) != nil)
	for _, rule := range group.Maps("security_group_rules") {
		switch {
		case ruleKey(rule) != ruleKey(wanted):
		case c.byID[rule.Text("id")] != nil:
			c.absence.whyNot = "Neutron would refuse it, since another resource is the same rule"
		default: // Someone has put it back by hand, and Neutron refuses a second one.
			c.absence.removeRule(rule)
		}
	}
	if c.whyUnchecked != nil { // It is missing all the same.
		c.absence.whyNot, c.whyUnchecked = c.whyUnchecked.Error(), nil
	}
}

var protocolNumbers = map[string]string{
	"ah": "51", "dccp": "33", "egp": "8", "esp": "50", "gre": "47", "icmp": "1", "icmpv6": "58", "igmp": "2", "ipip": "4", "ipv6-icmp": "58",
	"ospf": "89", "sctp": "132", "tcp": "6", "udp": "17", "udplite": "136", "vrrp": "112", "0": "", "any": "",
}

// ruleKey is equal for the spellings that Neutron takes as one rule.
func ruleKey(rule *value.Map) string {
	family, protocol := strings.ToLower(rule.Text("ethertype")), strings.ToLower(text(rule.Get("protocol")))
	if number, isNamed := protocolNumbers[protocol]; isNamed {
		protocol = number
	}
	if protocol == "1" && family == "ipv6" {
		protocol = "58"
	}
	ports := text(rule.Get("port_range_min")) + "-" + text(rule.Get("port_range_max"))
	if ports == "1-65535" {
		ports = "-"
	}
	remote := address(rule.Text("remote_ip_prefix"))
	if strings.HasSuffix(remote, "/0") {
		remote = ""
	}
	return fmt.Sprintln(rule.Text("direction"), family, protocol, ports, remote, rule.Text("remote_group_id"), rule.Text("remote_address_group_id"))
}
