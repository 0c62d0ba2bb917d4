package cli

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"tenon/shared/base/option"
)

// completeCommand is private to the scripts. It takes the line up to the cursor, and prints the words that fit there.
const completeCommand = "complete-line"

// Each script falls back to file names when Tenon has nothing to offer.
var completionScripts = map[string]string{
	"bash": `_tenon() {
    local IFS=$'\n' line=${COMP_LINE:0:COMP_POINT}
    COMPREPLY=($(tenon complete-line "$line"))
    # Bash starts a new word after an equals sign.
    if [[ ${line##* } == *=* && $COMP_WORDBREAKS == *=* ]]; then
        COMPREPLY=("${COMPREPLY[@]#*=}")
    elif [[ ${COMPREPLY[0]} == *= ]]; then
        compopt -o nospace
    fi
}
complete -o default -F _tenon tenon
`,
	"zsh": `#compdef tenon
_tenon() {
    local -a found
    found=(${(f)"$(tenon complete-line "${words[1,CURRENT]}")"})
    if (( $#found )); then
        compadd -S '' -- ${(M)found:#*=}
        compadd -- ${found:#*=}
    else
        compset -P '*='
        _files
    fi
}
if [[ $funcstack[1] == _tenon ]]; then _tenon; else compdef _tenon tenon; fi
`,
	"fish": `function __tenon_words
    set -l found (tenon complete-line (commandline --current-process --cut-at-cursor))
    if set -q found[1]
        printf '%s\n' $found
    else
        set -l word (commandline --current-token)
        set -l key (string match --regex '^\w+=' -- $word; or echo '')
        printf '%s\n' $key(__fish_complete_path (string replace --regex '^\w+=' '' -- $word))
    end
end
complete --command tenon --no-files --arguments '(__tenon_words)'
`,
}

var shells = slices.Sorted(maps.Keys(completionScripts))

func (p *program) printCompletion(shell string) int {
	if completionScripts[shell] == "" {
		return p.fail(option.Unknown("shell", shell, shells))
	}
	return p.print(completionScripts[shell])
}

func (p *program) complete(line string) (text string) {
	words := strings.Fields(line + "\x00") // The last word may be empty.
	typed := strings.TrimSuffix(words[len(words)-1], "\x00")
	for _, word := range p.wordsAfter(words[min(1, len(words)-1):len(words)-1], typed) {
		if strings.HasPrefix(word, typed) {
			text += word + "\n"
		}
	}
	return text
}

func (p *program) wordsAfter(earlier []string, typed string) (words []string) {
	operands := slices.DeleteFunc(slices.Clone(earlier), func(word string) bool { return strings.HasPrefix(word, "-") || slices.Contains(formats, word) })
	switch {
	case len(earlier) > 0 && earlier[0] == lintCommand:
		return p.newLintRun().wordsAfter(earlier[len(earlier)-1], typed)
	case len(earlier) > 0 && earlier[len(earlier)-1] == "--format":
		return formats
	case strings.HasPrefix(typed, "--format="):
		return withPrefix("--format=", formats)
	case strings.HasPrefix(typed, "-"):
		return flagWords(p.flags())
	case len(operands) == 0:
		return append(p.moduleNames(), commands...)
	case operands[0] == "doc":
		return p.moduleNames()
	case operands[0] == "completion":
		return shells
	case operands[0] == exportCommand && len(operands) > 2:
		return optionWords(p.exportOptions(), typed)
	}
	if m, err := p.module(operands[0]); err == nil {
		return optionWords(m.New().Options(), typed)
	}
	return nil
}

func flagWords(flags *pflag.FlagSet) (words []string) {
	flags.VisitAll(func(flag *pflag.Flag) { words = append(words, "--"+flag.Name) })
	return words
}

func optionWords(options option.Set, typed string) (words []string) {
	for _, o := range options {
		kind, _, _ := o.Type()
		switch {
		case !strings.HasPrefix(typed, o.Name+"="):
			words = append(words, o.Name+"=")
		case kind == "bool":
			words = append(words, o.Name+"=true", o.Name+"=false")
		case kind == "list":
			words = append(words, withPrefix(cmp.Or(earlierItems(typed), o.Name+"="), o.Choices)...)
		default:
			words = append(words, withPrefix(o.Name+"=", o.Choices)...)
		}
	}
	return words
}

// earlierItems returns a partly typed list up to its last comma, or "" if it has none.
func earlierItems(typed string) string { return typed[:strings.LastIndex(typed, ",")+1] }

func withPrefix(prefix string, texts []string) (words []string) {
	for _, text := range texts {
		words = append(words, prefix+text)
	}
	return words
}
