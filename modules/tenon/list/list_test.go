package list_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"tenon/modules/tenon/list"
	"tenon/shared/base/option"
)

func TestEveryModulesFolderIsListed(t *testing.T) {
	folders, err := os.ReadDir("../..")
	if err != nil {
		t.Fatal(err)
	}
	listed := []string{"tenon"}
	for _, m := range list.Modules {
		listed = append(listed, m.Name)
	}
	for _, folder := range folders {
		if folder.IsDir() && !strings.HasPrefix(folder.Name(), "_") && !slices.Contains(listed, folder.Name()) {
			t.Errorf("%s is not listed", folder.Name())
		}
	}
}

func TestEveryOptionHasHelpAndANameOfItsOwn(t *testing.T) {
	for _, m := range list.Modules {
		checkOptions(t, m.Name, m.New().Options())
		for _, function := range m.Salt {
			checkOptions(t, function.Name, function.Options())
		}
	}
}

func checkOptions(t *testing.T, owner string, options option.Set) {
	var taken []string
	for _, o := range options {
		for _, name := range append([]string{o.Name}, o.Aliases...) {
			if slices.Contains(taken, name) {
				t.Errorf("%s has two options called %s", owner, name)
			}
			taken = append(taken, name)
		}
		if !strings.HasSuffix(o.Help, ".") {
			t.Errorf("the help of %s in %s is not a sentence: %q", o.Name, owner, o.Help)
		}
		_, _, fields := o.Type()
		checkOptions(t, owner+"."+o.Name, fields)
	}
}
