package db

import (
	"cmp"
	"database/sql/driver"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A column is a field of a row's struct, so the struct is the only list of a table's columns.
// Its name is the field's in snake case, and a nested struct gives its own fields. The tag
// `db:"name,fixed,json,rare"` has four optional parts: another name, that an update leaves the
// column alone, that the value is stored as JSON, and that it is nearly always zero in a new row.
type column struct {
	name              string
	path              []int
	fixed, json, rare bool
}

var columnsByType sync.Map

// columnsOf gives one column with no name for a type that is no struct.
func columnsOf(row reflect.Type) (columns []column) {
	if known, ok := columnsByType.Load(row); ok {
		return known.([]column) // only columns are stored
	}
	if row.Kind() != reflect.Struct {
		columns = []column{{}}
	} else {
		for field := range row.Fields() {
			tag := strings.Split(field.Tag.Get("db"), ",")
			parts := []column{{json: true}}
			if !slices.Contains(tag[1:], "json") {
				parts = columnsOf(field.Type)
			}
			for _, part := range parts {
				part.name = cmp.Or(part.name, tag[0], snakeCase(field.Name))
				part.path = slices.Concat(field.Index, part.path)
				part.fixed = part.fixed || slices.Contains(tag[1:], "fixed")
				part.rare = part.rare || slices.Contains(tag[1:], "rare")
				columns = append(columns, part)
			}
		}
	}
	columnsByType.Store(row, columns)
	return columns
}

func snakeCase(name string) string {
	lowerAt := func(i int) bool { return i < len(name) && unicode.IsLower(rune(name[i])) }
	var snake []rune
	for i, letter := range name {
		if i > 0 && unicode.IsUpper(letter) && (lowerAt(i-1) || lowerAt(i+1)) {
			snake = append(snake, '_')
		}
		snake = append(snake, unicode.ToLower(letter))
	}
	return string(snake)
}

func (c column) in(row reflect.Value) reflect.Value {
	for _, index := range c.path {
		row = row.Field(index)
	}
	return row
}

// fields points to some of a row's fields, to scan into.
func fields[T any](row *T, columns []column) []any {
	value := reflect.ValueOf(row).Elem()
	pointers := make([]any, len(columns))
	for i, c := range columns {
		pointers[i] = c.in(value).Addr().Interface()
		if c.json {
			pointers[i] = asJSON{pointers[i]}
		}
	}
	return pointers
}

// values copies some of a row's fields, to bind. They have the driver's own types, which database/sql need not convert.
func values[T any](row *T, columns []column) []any {
	value := reflect.ValueOf(row).Elem()
	copies := make([]any, len(columns))
	for i, c := range columns {
		switch field := c.in(value); {
		case c.json:
			copies[i] = valueNow(asJSON{field.Addr().Interface()})
		case field.Kind() == reflect.String:
			copies[i] = field.String()
		case field.Kind() == reflect.Bool:
			copies[i] = field.Bool()
		case field.CanInt():
			copies[i] = field.Int()
		default:
			copies[i] = valueNow(field.Interface())
		}
	}
	return copies
}

// valueNow leaves a value that cannot be converted for its statement to refuse.
func valueNow(value any) any {
	if converted, err := driver.DefaultParameterConverter.ConvertValue(value); err == nil {
		return converted
	}
	return value
}

// table has the usual statements for rows that are read into a T.
type table[T any] struct {
	name, key        string
	stored, changing []column
	// usual are the stored columns that are not rare. usualInsertSQL binds only those, which is quicker.
	usual          []column
	usualInsertSQL string
	// columns is what a SELECT lists. The others are the starts of statements.
	columns, selectSQL, insertSQL, updateSQL string
	// byKey is the WHERE that chooses one row.
	byKey string
}

// computed has the SQL that reads each field that is never written.
type computed map[string]string

// tableOf takes the columns that identify a row as its key.
func tableOf[T any](name, key string, unstored computed) *table[T] {
	t := &table[T]{name: name, key: key, byKey: ` WHERE ` + strings.ReplaceAll(key, ", ", " = ? AND ") + ` = ?`}
	var read, usualValues []string
	for _, c := range columnsOf(reflect.TypeFor[T]()) {
		read = append(read, cmp.Or(unstored[c.name], name+"."+c.name))
		if unstored[c.name] != "" {
			continue
		}
		t.stored = append(t.stored, c)
		if c.rare {
			usualValues = append(usualValues, zeroSQL(values(new(T), []column{c})[0]))
		} else {
			usualValues = append(usualValues, "?")
			t.usual = append(t.usual, c)
		}
		if !c.fixed && !slices.Contains(strings.Split(key, ", "), c.name) {
			t.changing = append(t.changing, c)
		}
	}
	t.columns = strings.Join(read, ", ")
	t.selectSQL = `SELECT ` + t.columns + ` FROM ` + name + ` `
	insert := `INSERT INTO ` + name + ` (` + list(t.stored, "@") + `) VALUES (`
	t.insertSQL = insert + list(t.stored, "?") + `)`
	t.usualInsertSQL = insert + strings.Join(usualValues, ", ") + `)`
	t.updateSQL = `UPDATE ` + name + ` SET ` + list(t.changing, "@ = ?") + t.byKey
	return t
}

// zeroSQL writes one of the zero values that the driver takes.
func zeroSQL(zero any) string {
	switch zero.(type) {
	case string:
		return "''"
	case int64, bool:
		return "0"
	}
	return "NULL"
}

// list repeats a pattern for each column, with the column's name in place of @.
func list(columns []column, pattern string) string {
	items := make([]string, len(columns))
	for i, c := range columns {
		items[i] = strings.ReplaceAll(pattern, "@", c.name)
	}
	return strings.Join(items, ", ")
}

// all takes what follows the table's name in a SELECT.
func (t *table[T]) all(r Reader, rest string, args ...any) ([]T, error) {
	return all[T](r, t.selectSQL+rest, args...)
}

func (t *table[T]) one(r Reader, rest string, args ...any) (T, error) {
	return one[T](r, t.selectSQL+rest, args...)
}

// insertion is the statement that adds a row as it is now.
func (t *table[T]) insertion(row *T) (query string, args []any) {
	value := reflect.ValueOf(row).Elem()
	if slices.ContainsFunc(t.stored, func(c column) bool { return c.rare && !c.in(value).IsZero() }) {
		return t.insertSQL, values(row, t.stored)
	}
	return t.usualInsertSQL, values(row, t.usual)
}

func (t *table[T]) add(tx *Tx, row *T) error {
	query, args := t.insertion(row)
	return tx.exec(query, args...)
}

// withHash is a row with the hash of its secret, which is written and never read.
type withHash[T any] struct {
	Row  T
	Hash string
}
