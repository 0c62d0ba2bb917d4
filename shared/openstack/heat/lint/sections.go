package lint

import (
	"slices"
	"time"

	"tenon/shared/base/lazy"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
)

var (
	isDate                 = lazy.Regexp(`^\d{4}-\d\d-\d\d$`)
	cloudFormationVersions = map[string]string{"AWSTemplateFormatVersion": "2010-09-09", "HeatTemplateFormatVersion": "2012-12-12"}
)

func (s *stack) checkVersion() {
	for key, only := range cloudFormationVersions {
		if version := s.root.field(key); !version.isAbsent && version.v != only {
			s.report(version, unknownVersion, key, "%s must be %s", key, only)
		}
	}
	version, known := s.root.field("heat_template_version"), expression.VersionNames()
	switch name, _ := value.ScalarText(version.v); {
	case version.isAbsent || slices.Contains(known, name):
	case isDate().MatchString(name) && name[:4] > expression.Wallaby[:4] && name <= time.Now().Format(time.DateOnly):
		s.report(version.asAdvice(), unknownVersion, name, "this version is newer than %s, the last that Tenon knows", expression.Wallaby)
		s.root = s.root.within(inNewerVersion)
	default:
		s.report(version, unknownVersion, name, "%s", s.describeUnknown(version, "template version", name, known))
	}
}

func (s *stack) checkSections() {
	known := s.keywords("description", "parameters", "resources", "outputs")
	if s.version.IsCloudFormation() {
		known = append(known, "Mappings", "AWSTemplateFormatVersion", "HeatTemplateFormatVersion")
	} else {
		known = append(known, "heat_template_version", "parameter_groups")
	}
	s.checkKeysSince(s.root, "section", known, s.keyword("conditions"), s.hasConditions(), expression.Newton)
	for _, name := range []string{"parameters", "resources", "outputs"} {
		if section := s.section(name); !section.isEmpty() {
			s.expect(section, badStructure, section.name, aMapping)
		}
	}
	if conditions := s.section("conditions"); !conditions.isAbsent && s.hasConditions() {
		s.expect(conditions, badStructure, conditions.name, aMapping)
	}
}

// checkKeysSince is checkKeys for a mapping that took one more key in a later version.
func (s *stack) checkKeysSince(n *node, what string, known []string, newer string, isTaken bool, since string) {
	if field := n.field(newer); !field.isAbsent && !isTaken {
		s.reportKey(field, badStructure, "%s needs %s", newer, s.versionSince(since))
	}
	s.checkKeys(n, badStructure, what, append(known, newer))
}

func (s *stack) versionSince(date string) string {
	if s.version.IsCloudFormation() {
		return "another template format"
	}
	return "heat_template_version " + date + " or later"
}
