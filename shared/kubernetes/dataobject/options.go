package dataobject

import (
	"slices"

	"tenon/shared/base/option"
)

var notPresent = []string{StateAbsent, StateList}

// Options returns the options that both kinds share, with the module's own among them. givesKeys tells
// whether one of those gives data.
func (s *Spec) Options(own option.Set, givesKeys func() bool) option.Set {
	const merged = " Those not named here are left alone; a null value removes one."
	meansOnlyKeys := func(state string) string {
		if state == StateAbsent && (s.removeKeys != nil || s.copyFrom != nil || givesKeys()) {
			return "which deletes every key; to remove only some, use remove_keys with state present"
		}
		return ""
	}
	return slices.Concat(option.Set{
		{
			Name: "name", Into: &s.Name, AlsoFor: notPresent,
			Help: "The object's name. It may be omitted, or be `*`, with `state: list`, and with `state: absent` and `label_selector`.",
		},
		{Name: "namespace", Into: &s.Namespace, Default: "default", AlsoFor: notPresent, Help: "The object's namespace, whatever the context's is."},
		{
			Name: "state", Into: &s.State, Default: StatePresent, Choices: []string{StatePresent, StateAbsent, StateList},
			Help: "Whether the object should exist, or `list` to read it.",
		},
	}, own, option.Set{
		{Name: "copy_from", Into: &s.copyFrom, Help: "Another object of the kind, whose keys are copied on every run. Other sources win over it."},
		{Name: "append", Into: &s.appendKeys, Default: false, Harm: meansOnlyKeys, Help: "Keep the keys that the task does not give."},
		{Name: "remove_keys", Into: &s.removeKeys, Harm: meansOnlyKeys, Help: "Keys that the object must not have. With no source, the others are kept."},
		{
			Name: "labels", Into: &s.labels, AlsoFor: notPresent,
			Help: "Labels to set." + merged + " Only an object that has them is listed or deleted.",
		},
		{Name: "annotations", Into: &s.annotations, Help: "Annotations to set." + merged},
		{
			Name: "label_selector", Aliases: []string{"label_selectors"}, Into: &s.labelSelector, OnlyFor: notPresent,
			Harm: func(string) string { return "which writes whatever the labels are; it needs state list or absent" },
			Help: "With `state: list` or `absent`, select by labels, as kubectl's `-l` does: `app=shop,tier!=test`. A list of those must all match.",
		},
		{Name: "immutable", Into: &s.immutable, Help: "Whether the data is locked. Omitted, it stays as it is."},
		{
			Name: "force", Into: &s.force, Default: false,
			Help: "Allow a change that takes deleting the object and creating it again: of its type, or of an immutable one.",
		},
		{Name: "create_namespace", Into: &s.createNamespace, Default: false, Help: "Create the namespace if it does not exist."},
		{
			Name: "restart", Into: &s.restart,
			Help: "Workloads in the namespace to roll when the data has changed: `deployment/NAME`, `statefulset/NAME` or `daemonset/NAME`.",
		},
	}, s.Connection.Options())
}
