package plan

// Heat resolves a name when a resource's turn comes. By then the update may have renamed, made or deleted the object
// that has it, so what the name means now is no evidence.

// judgeNames marks each property that holds such a name as one that may differ.
func (n *resourceNode) judgeNames() {
	if n.new.isTemplate() {
		return
	}
	for _, property := range n.new.NamingProperties() {
		for _, d := range []*definition{n.old, n.new} {
			n.new.MapNames(property, d.typed(n.planner, property), func(_, name string) any {
				n.namesInUse[name] = true
				if n.movingNames[name] {
					n.changes.doubt(property, "what a name in it means after an earlier step")
				}
				return nil
			})
		}
	}
}

// findMovingNames records the names that the update gives or takes away. It tells whether a resource uses one of the new finds.
func (p *planner) findMovingNames() (changesPlan bool) {
	for _, n := range p.all {
		if !n.isDecided || !n.movesItsName() {
			continue
		}
		for _, d := range []*definition{n.old, n.new} {
			if d != nil && !d.isTemplate() {
				name := text(n.field(d.properties, "name"))
				changesPlan = changesPlan || p.namesInUse[name] && !p.movingNames[name]
				p.movingNames[name] = true
			}
		}
	}
	return changesPlan
}

func (n *resourceNode) movesItsName() bool {
	isRenamed := n.changes != nil && n.changes.of("name") != no
	return isRenamed || n.isCreated() != no || n.current != nil && n.isDestroyed() != no
}
