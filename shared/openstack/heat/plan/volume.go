package plan

import "strconv"

// judgeSize decides about a volume whose size is given anew. Heat compares it with the real size.
func (n *resourceNode) judgeSize(property string) {
	wanted, wantedErr := strconv.Atoi(text(n.wanted(property)))
	size, sizeErr := strconv.Atoi(text(n.Cloud.Attribute(n.current, property)))
	if wantedErr == nil && sizeErr == nil && wanted < size && n.changes.differing[property] == yes {
		n.failsInPlace = "its size is " + strconv.Itoa(size) + " GB, and Heat cannot shrink a volume"
	}
	n.disrupts = n.disrupts || !n.extendsVolumesInUse() && n.isInUse()
}

// extendsVolumesInUse tells whether this Heat extends a volume without detaching it. Heat's API does not
// give its release. The release that began to do so also added the property tenant_id to routers, which the API shows.
func (p *planner) extendsVolumesInUse() bool {
	router := p.Cloud.Type("OS::Neutron::Router")
	return router != nil && router.Properties["tenant_id"].IsInCloud
}
