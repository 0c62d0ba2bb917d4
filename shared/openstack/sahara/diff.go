package sahara

import (
	"context"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// Diff is how an object differs from what is desired.
type Diff struct {
	// Request has the fields to send.
	Request *value.Map
	// Changes shows them to the user, with names for ids and with secrets masked.
	Changes []engine.Change
}

// Comparer compares the fields of templates and of node groups.
type Comparer struct {
	Directory Directory
	// Secrets learns the secret settings of each field that differs.
	Secrets *mask.Secrets
}

// Compare finds the desired fields whose current value differs. For an object that does not exist,
// current is nil. Names are looked up only if the two values are not already equal as written.
func (c Comparer) Compare(ctx context.Context, fields []Field, current, desired *value.Map) (Diff, error) {
	diff := Diff{Request: value.MapOf()}
	for _, f := range fields {
		if !desired.Has(f.Key) || f.equal(current.Get(f.Key), desired.Get(f.Key)) {
			continue
		}
		withIDs, err := f.translate(ctx, c.Directory.ID, desired.Get(f.Key))
		if err != nil {
			return Diff{}, err
		}
		before, err := f.Display(ctx, c.Directory, current.Get(f.Key))
		if err != nil {
			return Diff{}, err
		}
		after, err := f.Display(ctx, c.Directory, withIDs)
		if err != nil {
			return Diff{}, err
		}
		if value.Equal(before, after) {
			continue
		}
		if f.valueType == configsType {
			before, after = maskConfigs(before.(*value.Map), after.(*value.Map), c.Secrets)
		}
		if current == nil {
			before = nil
		}
		diff.Request.Set(f.Key, f.Encode(withIDs))
		diff.Changes = append(diff.Changes, engine.Change{Field: f.Option(), Old: before, New: after})
	}
	return diff, nil
}
