package db

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
)

// OwnedTable is a table that has rows of workspaces.
type OwnedTable struct {
	Name string
	// owned is true of the rows of workspace ?1.
	owned string
	// depth is greater than that of every table that this one depends on.
	depth int
}

// The tables whose owner the schema does not show.
var (
	// An OAuth client names the workspace that first let it in, but serves them all.
	sharedTables = []string{"folder", "goose_db_version", "users", "tenants", "oauth_clients"}
	ownedByRule  = map[string]OwnedTable{
		"workspaces": {owned: `id = ?1`},
		"settings":   {owned: `scope = ?1`},
		"notices": {owned: `(network, ref) IN
		(SELECT receipts.network, ref FROM receipts JOIN posts ON posts.id = post_id WHERE workspace_id = ?1)`, depth: 100},
	}
)

// Tables lists every table.
func (r Reader) Tables() ([]string, error) {
	return all[string](r, `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%' ORDER BY name`)
}

// OwnedTables reads from the schema which tables have rows of workspaces, and
// lists each before those that it refers to. A table that it cannot place is an error.
func (r Reader) OwnedTables() (tables []OwnedTable, err error) {
	names, err := r.Tables()
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		table, err := r.ownedTable(name)
		if err != nil {
			return nil, err
		}
		if table.Name = name; table.owned != "" {
			tables = append(tables, table)
		}
	}
	slices.SortStableFunc(tables, func(a, b OwnedTable) int { return b.depth - a.depth })
	return tables, nil
}

func (r Reader) ownedTable(name string) (OwnedTable, error) {
	table, ruled := ownedByRule[name]
	if ruled || slices.Contains(sharedTables, name) {
		return table, nil
	}
	direct, err := one[bool](r, `SELECT count(*) FROM pragma_table_info(?) WHERE name = 'workspace_id'`, name)
	if err != nil {
		return table, err
	} else if direct {
		table.owned = `workspace_id = ?1`
	}
	references, err := all[struct{ Parent, From, To string }](r, `SELECT "table", group_concat("from"),
		group_concat(coalesce("to", (SELECT name FROM pragma_table_info("table") WHERE pk = seq + 1)))
		FROM pragma_foreign_key_list(?1) WHERE "table" != ?1 GROUP BY id`, name)
	if err != nil {
		return table, err
	} else if !direct && len(references) == 0 {
		return table, fmt.Errorf("the table %s has no workspace_id and no reference: add it to sharedTables or ownedByRule", name)
	}
	for _, reference := range references {
		parent, err := r.ownedTable(reference.Parent)
		if err != nil {
			return table, err
		}
		if table.depth = max(table.depth, parent.depth+1); table.owned == "" && parent.owned != "" {
			table.owned = fmt.Sprintf(`(%s) IN (SELECT %s FROM %s WHERE %s)`, reference.From, reference.To, reference.Parent, parent.owned)
		}
	}
	return table, nil
}

// EraseRows deletes up to limit of a workspace's rows, or with -1 all.
func (tx *Tx) EraseRows(table OwnedTable, workspaceID string, limit int) (int, error) {
	key, err := one[string](tx.Reader, `SELECT coalesce(group_concat(name), 'rowid') FROM pragma_table_info(?) WHERE pk`, table.Name)
	if err != nil {
		return 0, err
	}
	return tx.change(fmt.Sprintf(`DELETE FROM %[1]s WHERE (%[2]s) IN (SELECT %[2]s FROM %[1]s WHERE %[3]s LIMIT ?2)`,
		table.Name, key, table.owned), workspaceID, limit)
}

// Freeze makes every later read see the database as the first one does.
func (f *File) Freeze(ctx context.Context) error {
	_, err := f.database.ExecContext(ctx, `BEGIN DEFERRED`)
	return failed("BEGIN", err)
}

// ExportRows writes a workspace's rows as lines of JSON. What is sealed or hashed is left out.
func (f *File) ExportRows(ctx context.Context, table OwnedTable, workspaceID string, w io.Writer) error {
	pairs, err := all[string](f.Reader, `SELECT format('%Q, "%w"', name, name) FROM pragma_table_info(?)
		WHERE type != 'BLOB' AND name NOT LIKE '%hash'`, table.Name)
	if err != nil {
		return err
	}
	query := fmt.Sprintf(`SELECT json_object(%s) FROM %s WHERE %s`, strings.Join(pairs, ", "), table.Name, table.owned) //nolint:gosec // names from the schema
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
