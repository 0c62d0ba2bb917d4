package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"unicode/utf8"

	"tenon/shared/base/files"
	"tenon/shared/base/lazy"
	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
)

// pair is an argument of the form key=value. With a dot, it sets one entry of a mapping: parameters.zone=az2.
type pair struct{ option, key, text string }

var pairForm = lazy.Regexp(`(?s)^([a-zA-Z]\w*)(?:\.([^=]+))?=(.*)$`)

// splitOperands separates the key=value pairs from the file of options. There is at most one file.
func splitOperands(operands []string) (file string, pairs []pair, _ error) {
	for _, operand := range operands {
		match := pairForm().FindStringSubmatch(operand)
		_, err := os.Stat(operand)
		exists, isAlone := err == nil, len(operands) == 1
		switch {
		case match != nil && (!exists || !isAlone): // A lone file may have = in its name.
			if !utf8.ValidString(operand) {
				return "", nil, fmt.Errorf("option %s is not UTF-8 text; give binary data as a file, or in a secret's data_base64", match[1])
			}
			pairs = append(pairs, pair{match[1], match[2], match[3]})
		case file != "" || !isAlone && !exists && operand != "-":
			// The message does not show the argument, which may be half of a password.
			return "", nil, errors.New("an argument is not key=value, and is not the one file of options; " +
				"check the file's path, and put quotes around a value that has a space (see tenon --help)")
		default:
			file = operand
		}
	}
	return file, pairs, nil
}

// gather merges the file's options with the pairs, which win. If there are pairs, standard input is read only if the file is "-".
func (p *program) gather(ctx context.Context, file string, pairs []pair) (args *value.Map, err error) {
	if args = value.MapOf(); file != "" || pairs == nil {
		if args, err = p.readArguments(ctx, file); err != nil {
			return nil, err
		}
	}
	for i, given := range pairs {
		if slices.ContainsFunc(pairs[:i], func(earlier pair) bool {
			return earlier.option == given.option && (earlier.key == given.key || given.key == "")
		}) {
			return nil, fmt.Errorf("option %s is given twice; for a list, put commas between its items", given.option)
		} else if given.key == "" {
			args.Set(given.option, given.text)
			continue
		}
		mapping := value.MapOf()
		if earlier := args.Get(given.option); earlier != nil {
			if mapping, err = option.Mapping(earlier); err != nil {
				return nil, fmt.Errorf("option %s: %w", given.option, err)
			}
		}
		mapping.Set(given.key, given.text)
		args.Set(given.option, mapping)
	}
	return args, nil
}

// secretWarnings has a warning for each pair that holds a secret. Call it after the run, because only
// the run finds out which parameters are hidden.
func secretWarnings(pairs []pair, options option.Set, secrets *mask.Secrets) (warnings []string) {
	for _, given := range pairs {
		isDeclared := slices.ContainsFunc(options, func(o option.Option) bool { return o.Secret && slices.Contains(o.Names(), given.option) })
		if isDeclared || secrets.IsIn(given.text) {
			warnings = append(warnings, "Option "+given.option+" holds a secret, which other users can see in the list of processes, "+
				"and which the shell may keep. Give it in a file, or on standard input.")
		}
	}
	return value.Distinct(warnings)
}

func (p *program) readArguments(ctx context.Context, file string) (args *value.Map, err error) {
	var data []byte
	if file == "" || file == "-" {
		file = "standard input"
		data, err = files.ReadStream(ctx, p.stdin)
	} else if data, err = files.ReadFile(ctx, file); err != nil {
		return nil, fmt.Errorf("reading the arguments: %w", err)
	}
	if key := value.KeyWithRawBytes(data); key != "" {
		return nil, fmt.Errorf("%s holds bytes that are not UTF-8, which JSON cannot carry; give them as a file, or in a secret's data_base64", key)
	}
	if err == nil {
		args, err = value.ParseMap(data)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the arguments: %s: %w", file, err)
	}
	return args, nil
}
