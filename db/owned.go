package db

import (
	"context"
	"fmt"
	"io"
	"strings"
)

// OwnedTable is a table that has rows of workspaces.
type OwnedTable struct {
	Name string
	// owned is true of the rows of workspace ?1.
	owned string
}

const (
	inWorkspace   = `workspace_id = ?1`
	ofItsPosts    = `post_id IN (SELECT id FROM posts WHERE workspace_id = ?1)`
	ofItsWebhooks = `webhook_id IN (SELECT id FROM webhooks WHERE workspace_id = ?1)`
	ofItsAccounts = `account_id IN (SELECT id FROM accounts WHERE workspace_id = ?1)`
)

// OwnedTables lists each before those that it refers to. The other tables are the operator's:
// an OAuth client, for one, names the workspace that first let it in, but serves them all.
var OwnedTables = []OwnedTable{
	{"notices", `(network, ref) IN (SELECT network, ref FROM receipts WHERE ` + ofItsPosts + `)`},
	{"receipts", ofItsPosts},
	{"post_media", ofItsPosts},
	{"figures_due", ofItsPosts},
	{"figures", inWorkspace},
	{"amendments", inWorkspace},
	{"declined_content", inWorkspace},
	{"originals", inWorkspace},
	{"posts", inWorkspace},
	{"repeat_media", `repeat_id IN (SELECT id FROM repeats WHERE workspace_id = ?1)`},
	{"repeats", inWorkspace},
	{"media", inWorkspace},
	{"slots", inWorkspace},
	{"feed_articles", inWorkspace},
	{"feeds", inWorkspace},
	{"token_checks", ofItsAccounts},
	{"figures_waits", ofItsAccounts},
	{"followers", ofItsAccounts},
	{"accounts", inWorkspace},
	{"delivery_tries", `delivery_id IN (SELECT id FROM deliveries WHERE ` + ofItsWebhooks + `)`},
	{"deliveries", ofItsWebhooks},
	{"webhooks", inWorkspace},
	{"oauth_tokens", `grant_id IN (SELECT id FROM grants WHERE workspace_id = ?1)`},
	{"grants", inWorkspace},
	{"keys", inWorkspace},
	{"members", inWorkspace},
	{"form_answers", inWorkspace},
	{"network_sign_ins", inWorkspace},
	{"account_invitations", inWorkspace},
	{"messages", inWorkspace},
	{"holdings", inWorkspace},
	{"spending", inWorkspace},
	{"storage", inWorkspace},
	{"usage", inWorkspace},
	{"sessions", inWorkspace},
	{"audit", inWorkspace},
	{"settings", `scope = ?1`},
	{"workspaces", `id = ?1`},
}

// EraseRows deletes up to limit of a workspace's rows, or with -1 all.
func (tx *Tx) EraseRows(table OwnedTable, workspaceID string, limit int) (int, error) {
	key, err := one[string](tx.Reader, `SELECT coalesce(group_concat(name), 'rowid') FROM pragma_table_info(?) WHERE pk`, table.Name)
	if err != nil {
		return 0, err
	}
	return tx.change(deleteBatch(table.Name, key, table.owned), workspaceID, limit)
}

// Freeze makes every later read see the database as the first one does.
func (f *File) Freeze(ctx context.Context) error {
	// A second connection would be outside the transaction.
	f.database.SetMaxOpenConns(1)
	return f.exec(ctx, `BEGIN DEFERRED`)
}

// ExportRows writes a workspace's rows as lines of JSON. What is sealed or hashed is left out.
func (f *File) ExportRows(ctx context.Context, table OwnedTable, workspaceID string, w io.Writer) error {
	pairs, err := all[string](f.Reader, `SELECT format('%Q, "%w"', name, name) FROM pragma_table_info(?)
		WHERE type != 'BLOB' AND name NOT LIKE '%hash'`, table.Name)
	if err != nil {
		return err
	}
	//nolint:gosec // names from the schema
	query := fmt.Sprintf(`SELECT json_object(%s) FROM %s WHERE %s`, strings.Join(pairs, ", "), table.Name, table.owned)
	rows, err := f.database.QueryContext(ctx, query, workspaceID)
	if err != nil {
		return failed(query, err)
	}
	defer rows.Close()
	for rows.Next() {
		var line []byte
		if err := rows.Scan(&line); err != nil {
			return failed(query, err)
		}
		if _, err := w.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return failed(query, rows.Err())
}
