package cli

import (
	"context"

	"tenon/shared/base/option"
	"tenon/shared/base/parallel"
	"tenon/shared/front/salt"
)

// runSaltFunction is private to the Salt extension. It answers in the extension's protocol, even after a panic.
func (p *program) runSaltFunction(ctx context.Context, name string) (status int) {
	err := parallel.Try(func() error {
		function, err := p.saltFunction(name)
		if err != nil {
			return err
		}
		request, err := p.readArguments(ctx, "-")
		if err == nil {
			status = p.answer(function.Call(ctx, request, p.progress))
		}
		return err
	})
	if err != nil {
		return p.answer(salt.Error(err.Error()), true)
	}
	return status
}

func (p *program) saltFunction(name string) (salt.Function, error) {
	var names []string
	for _, m := range p.modules {
		for _, function := range m.Salt {
			if function.Name == name {
				return function, nil
			}
			names = append(names, function.Name)
		}
	}
	return salt.Function{}, option.Unknown("Salt function", name, names)
}
