package db

import "slices"

// This file has the statements that need only a row, or its key. Each names the rows that it may be used on.

var plainTables = []any{
	accountTable, clientTable, declinedContentTable, deliveryTable, figuresWaitTable, formAnswerTable,
	grantTable, keyTable, mediaTable, messageTable,
	noticeTable, postTable, repeatTable, signInTable, slotTable, tenantTable, tenantCallsTable, tenantHealthTable, tokenCheckTable,
	userTable, webhookTable, workspaceTable,
}

func tableFor[T any]() *table[T] {
	for _, candidate := range plainTables {
		if found, ok := candidate.(*table[T]); ok {
			return found
		}
	}
	panic("a row's table is missing from plainTables")
}

// Find reads the row that has a key, in the columns that its table names. It takes no scope.
func Find[T Client | FiguresWait | FormAnswer | Grant | Message | Notice | Tenant | TokenCheck | User](r Reader, key ...any) (T, error) {
	t := tableFor[T]()
	return t.one(r, t.byKey, key...)
}

// List reads all of a workspace's, live or not, oldest first.
func List[T Grant | Key | Webhook](r Reader, workspaceID string) ([]T, error) {
	t := tableFor[T]()
	rows, err := AskOnce(r, Question{Name: t.name, WorkspaceID: workspaceID}, func() ([]T, error) {
		return t.all(r, `WHERE workspace_id = ? ORDER BY id`, workspaceID)
	})
	return slices.Clone(rows), err
}

// Add stores a new row.
func Add[T DeclinedContent | Delivery | Grant | Media](tx *Tx, row T) error {
	return tableFor[T]().add(tx, &row)
}

// Put adds a row, or updates the one that has its key. Fixed columns stay, as do those that T has no field for.
func Put[T Account | Client | FiguresWait | FormAnswer | Message | NetworkSignIn | Slots | Tenant | TenantCalls | TenantHealth |
	TokenCheck | User | Webhook | Workspace](tx *Tx, row T) error {
	t := tableFor[T]()
	update := ` ON CONFLICT (` + t.key + `) DO UPDATE SET ` + list(t.changing, "@ = excluded.@")
	return tx.exec(t.insertSQL+update, values(&row, t.stored)...)
}

// Delete removes the row that has a key. A user's memberships and logins go too, as do a tenant's figures. A repeat's posts stay.
func Delete[T DeclinedContent | FiguresWait | FormAnswer | Message | NetworkSignIn | Post | Repeat | Slots | Tenant | User](
	tx *Tx, key ...any,
) error {
	t := tableFor[T]()
	return tx.exec(`DELETE FROM `+t.name+t.byKey, key...)
}
