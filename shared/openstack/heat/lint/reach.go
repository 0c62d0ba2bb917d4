package lint

// stage is one of the steps that Heat takes with a value, in their order.
type stage int

const (
	ignored stage = iota
	// parsed: Heat checks how calls are written.
	parsed
	// linked: it follows references, to order the resources.
	linked
	// validated: it checks the names of attributes.
	validated
	// evaluated: it works the value out, and fails the stack if that goes wrong.
	evaluated
)

// reach says how far Heat is sure to get with a value. A mistake that shows only at a later stage is a warning.
type reach struct {
	stage
	// why explains such a warning.
	why string
}

const (
	isSkipped    = "a condition turns this off with these parameters"
	mayBeSkipped = "a condition may turn this off"
)

var (
	whole            = reach{stage: evaluated}
	inOutput         = reach{validated, "Heat takes the template, and gives the output an error"}
	inNone           = reach{linked, "OS::Heat::None never evaluates its properties"}
	inExternal       = reach{parsed, "Heat does not evaluate the properties of a resource with external_id"}
	inEmptyGroup     = reach{ignored, "the group may have no members"}
	inUnusedDefault  = reach{ignored, "the default is not used with these parameters"}
	inUnusedRule     = reach{validated, "nothing uses this condition with these parameters"}
	inNewerVersion   = reach{ignored, "Tenon does not know this template version"}
	dependsOnRelease = reach{ignored, "older clouds choose a network themselves"}
	mayBePlugin      = reach{ignored, "a cloud may have a plugin of this name"}
)

// underCondition returns the reach of a value that applies only if a condition is true. Heat takes it to the
// given stage in any case.
func underCondition(truth any, always stage) reach {
	switch truth {
	case true:
		return whole
	case false:
		return reach{always, isSkipped}
	default:
		return reach{always, mayBeSkipped}
	}
}
