package db

// Under load many calls share one transaction, and each asks the same few questions, such as whether its
// caller is still admitted. The transaction keeps those answers until its next change or rollback.

type answers map[Question]any

// Question names an answer that a transaction may keep.
type Question struct{ Name, WorkspaceID, About string }

// AskOnce is read, unless the transaction still has the answer. The result must not be changed.
// It is not for an answer that depends on the audit log, on usage, or on new drafts and scheduled posts,
// since adding those keeps the answers. Holding is the exception: chargeNewPost updates its answer.
func AskOnce[T any](r Reader, question Question, read func() (T, error)) (T, error) {
	if r.tx == nil {
		return read()
	}
	if kept, found := r.tx.answers[question]; found {
		return kept.(T), nil // a question's name decides its type
	}
	answer, err := read()
	if err == nil {
		r.tx.answers[question] = answer
	}
	return answer, err
}
