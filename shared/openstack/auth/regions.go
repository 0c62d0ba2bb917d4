package auth

import (
	"slices"
	"strings"

	"tenon/shared/base/value"
)

// Regions returns the region that the settings name, or "" if they name none that the catalog has.
// In a cloud with several regions, others lists where else this same service may act: the regions
// that list it at the same address, and "" for its own default.
func (s *Service) Regions() (own string, others []string) {
	token := s.login.current()
	address, _ := s.address(token, s.serviceType) // Without an address, no region shares it.
	var all []string
	for _, entry := range token.Catalog {
		for _, endpoint := range entry.Endpoints {
			all = append(all, endpoint.Region)
			if strings.TrimRight(endpoint.URL, "/") == address {
				others = append(others, endpoint.Region)
			}
		}
	}
	if named := s.login.cloud.region(s.serviceType); slices.Contains(all, named) {
		own = named
	}
	if len(value.Distinct(all)) < 2 {
		return own, nil
	}
	if others == nil { // The settings give the address, and it may be any region's.
		others = all
	}
	// The default comes last, so that a caller who finds something there can name the region.
	others = append(value.Distinct(others), "")
	return own, slices.DeleteFunc(others, func(region string) bool { return region == own })
}
