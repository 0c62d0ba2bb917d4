package lint

// stage is one of the steps that Heat takes with a value, in their order.
type stage int

const (
	// ignored means that Heat may not look at the value at all.
	ignored stage = iota
	// parsed means that Heat checks how calls are written.
	parsed
	// linked means that Heat follows references, to order the resources.
	linked
	// validated means that Heat checks the names of attributes.
	validated
	// evaluated means that Heat computes the value, and fails the stack if that goes wrong.
	evaluated
)

// reach says how far Heat is sure to get with a value. A mistake that shows only at a later stage is a warning.
type reach struct {
	stage
	// why explains such a warning.
	why string
	// isOff says that Heat is sure not to get further.
	isOff bool
}

// whole is the reach of a value that Heat is sure to evaluate. Each of the others stops short of that.
var (
	whole             = reach{stage: evaluated}
	inOutput          = reach{stage: validated, why: "Heat takes the template, and gives the output an error"}
	inNone            = reach{stage: linked, why: "OS::Heat::None never evaluates its properties"}
	inExternal        = reach{stage: parsed, why: "Heat does not evaluate the properties of a resource with external_id", isOff: true}
	inEmptyGroup      = reach{stage: ignored, why: "the group may have no members"}
	inUnusedDefault   = reach{stage: ignored, why: "the default is not used with these parameters"}
	inUnusedCondition = reach{stage: validated, why: "nothing uses this condition with these parameters"}
	inNewerVersion    = reach{stage: ignored, why: "Tenon does not know this template version"}
	dependsOnRelease  = reach{stage: ignored, why: "older clouds choose a network themselves"}
	mayBePlugin       = reach{stage: ignored, why: "a cloud may have a plugin of this name"}
)

// underCondition returns the reach of a value that applies only if a condition is true. Heat takes it to the
// given stage in any case.
func underCondition(truth any, always stage) reach {
	switch truth {
	case true:
		return whole
	case false:
		return reach{stage: always, why: "a condition turns this off with these parameters", isOff: true}
	default:
		return reach{stage: always, why: "a condition may turn this off"}
	}
}
