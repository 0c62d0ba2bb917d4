package value

import "fmt"

// SyntaxError is a fault at one place in a document's text.
type SyntaxError struct {
	// Line and Column start at 1, and are counted as an editor does. Column is 1 if it is not known.
	Line, Column int
	// Problem never quotes the text, which may be a secret.
	Problem string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Problem) }

func errorAt(position Position, problem string) *SyntaxError {
	return &SyntaxError{Line: position.Line, Column: position.Column, Problem: problem}
}
