package db

import (
	"context"
	"database/sql"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

type statement struct{ method, query string }

// recorder takes the place of the database. It notes each statement, and answers with a row of ones or with none.
type recorder struct {
	t          *testing.T
	database   *sql.DB
	tables     []string
	statements []statement
	widths     map[string]int
	method     string
	random     *rand.Rand
}

func newRecorder(t *testing.T) *recorder {
	t.Helper()
	r := &recorder{t: t, database: openForTest(t).readers, widths: map[string]int{}, random: rand.New(rand.NewPCG(1, 2))}
	// With foreign keys on, a plan shows the search for a deleted row's children.
	r.database.SetMaxOpenConns(1)
	r.each(`PRAGMA foreign_keys = ON`, nil, func() {})
	var name string
	r.each(`SELECT name FROM sqlite_schema WHERE type = 'table'`, []any{&name}, func() { r.tables = append(r.tables, name) })
	return r
}

var nulls = make([]any, 200)

// each runs a query with every parameter null, and calls back once a row is in fields.
func (r *recorder) each(query string, fields []any, do func()) {
	rows, err := r.database.Query(query, nulls...)
	if err != nil {
		r.t.Fatalf("%s: %v", query, err)
	}
	defer rows.Close()
	for err == nil && rows.Next() {
		err = rows.Scan(fields...)
		do()
	}
	if err = errors.Join(err, rows.Err()); err != nil {
		r.t.Fatalf("%s: %v", query, err)
	}
}

// recordStatements calls every method of Reader and Tx with random arguments, which builds each form of each statement.
// It fails if the source has a piece of SQL that no call built.
func recordStatements(t *testing.T) *recorder {
	t.Helper()
	r := newRecorder(t)
	methods, pieces := readSource(t)
	for method := range reflect.TypeFor[*Tx]().Methods() {
		if !slices.Contains(methods, method.Name) {
			continue
		}
		r.method = method.Name
		// A method is left once this many calls in a row have built nothing new.
		for quiet := 0; quiet < 60; quiet++ {
			known := len(r.statements)
			r.call(method)
			if len(r.statements) > known {
				quiet = 0
			}
		}
	}
	for _, call := range plainCalls {
		r.method = call.name
		tx := newTx(r)
		_ = call.do(tx) // only the statement matters
		if last := r.statements[len(r.statements)-1]; last.method != call.name {
			t.Errorf("%s built no statement", call.name)
		}
		if err := tx.statements.close(); err != nil {
			t.Fatal(err)
		}
	}
	for _, piece := range pieces {
		if !slices.ContainsFunc(r.statements, func(s statement) bool { return strings.Contains(s.query, piece.text) }) {
			t.Errorf("%s: no method of Reader or Tx built a statement with %q, so its plan is unchecked.", piece.at, piece.text)
		}
	}
	r.addTriggers()
	return r
}

type plainCall struct {
	name string
	do   func(*Tx) error
}

// plainCalls has each use of the generic functions, which reflection cannot find.
var plainCalls = []plainCall{
	finding(Find[Client]), finding(Find[Grant]), finding(Find[Tenant]), finding(Find[TokenCheck]), finding(Find[User]),
	writing("Add", Add[Delivery]), writing("Add", Add[Grant]), writing("Add", Add[Media]),
	writing("Put", Put[Account]), writing("Put", Put[Client]), writing("Put", Put[Message]), writing("Put", Put[NetworkSignIn]),
	writing("Put", Put[Slots]), writing("Put", Put[Tenant]), writing("Put", Put[TenantCalls]), writing("Put", Put[TenantHealth]),
	writing("Put", Put[TokenCheck]), writing("Put", Put[User]), writing("Put", Put[Webhook]), writing("Put", Put[Workspace]),
	writing("Put", Put[FiguresWait]), finding(Find[FiguresWait]), listing(List[Grant]), listing(List[Key]), listing(List[Webhook]),
	deleting("DeleteFiguresWait", Delete[FiguresWait]), deleting("DeleteNetworkSignIn", Delete[NetworkSignIn]), deleting("DeletePost", Delete[Post]),
	deleting("DeleteRepeat", Delete[Repeat]), deleting("DeleteSlots", Delete[Slots]), deleting("DeleteUser", Delete[User]),
	finding(Find[Message]), finding(Find[Notice]), deleting("DeleteMessage", Delete[Message]), deleting("DeleteTenant", Delete[Tenant]),
	byKey("RevokeKey", Revoke[Key]), byKey("RevokeGrant", Revoke[Grant]), byKey("TouchKey", Touch[Key]), byKey("TouchGrant", Touch[Grant]),
}

func reading[T any](name string, read func(Reader) (T, error)) plainCall {
	return plainCall{name, func(tx *Tx) error {
		_, err := read(tx.Reader)
		return err
	}}
}

func finding[T any](find func(Reader, ...any) (T, error)) plainCall {
	return reading("Find"+reflect.TypeFor[T]().Name(), func(r Reader) (T, error) { return find(r, "a") })
}

func listing[T any](list func(Reader, string) ([]T, error)) plainCall {
	return reading("List"+reflect.TypeFor[T]().Name(), func(r Reader) ([]T, error) { return list(r, "a") })
}

func deleting(name string, remove func(*Tx, ...any) error) plainCall {
	return plainCall{name, func(tx *Tx) error { return remove(tx, "a") }}
}

func byKey(name string, change func(*Tx, string) error) plainCall {
	return plainCall{name, func(tx *Tx) error { return change(tx, "a") }}
}

func writing[T any](verb string, change func(*Tx, T) error) plainCall {
	return plainCall{verb + reflect.TypeFor[T]().Name(), func(tx *Tx) error { return change(tx, *new(T)) }}
}

func (r *recorder) call(method reflect.Method) {
	tx := newTx(r)
	tx.current = &write{}
	defer tx.statements.close()
	defer func() { _ = tx.storeHeld() }() // only the statements matter
	// Random arguments may break a method's rules. Whatever it never builds is reported.
	defer func() { _ = recover() }()
	in := []reflect.Value{reflect.ValueOf(tx)}
	for i := 1; i < method.Type.NumIn(); i++ {
		in = append(in, reflect.New(method.Type.In(i)).Elem())
		r.fill(in[i], r.random.Float64())
	}
	if method.Type.IsVariadic() {
		method.Func.CallSlice(in)
	} else {
		method.Func.Call(in)
	}
}

// One that is missing here is reported, as a piece of SQL that no call built.
var expiries = []Expiry{
	OldAudit, OldSessions, OldNetworkSignIns, OldNotices, OldDeliveries, OldFigures, OldFiguresDue,
	OldTenantCalls, OldTenantHealth, OldTokens, OldRegistrations, OldClients, OldGrants, OldAccountInvitations, OldFormAnswers,
}

// fill sets about the given share of a value's parts.
func (r *recorder) fill(v reflect.Value, share float64) {
	switch kind := v.Kind(); {
	case !v.CanSet():
	case v.Type() == reflect.TypeFor[IDKind]():
		v.Set(reflect.ValueOf(PostIDs))
	case v.Type() == reflect.TypeFor[Expiry]():
		v.Set(reflect.ValueOf(expiries[r.random.IntN(len(expiries))]))
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			r.fill(field, share)
		}
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		r.fill(v.Elem(), share)
	case r.random.Float64() > share:
	case kind == reflect.Slice:
		for range 1 + r.random.IntN(2) {
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
			r.fill(v.Index(v.Len()-1), 1)
		}
	case kind == reflect.String:
		v.SetString("oat")
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(1)
	}
}

func (r *recorder) PrepareContext(ctx context.Context, query string) (*sql.Stmt, error) {
	if s := (statement{r.method, query}); !slices.Contains(r.statements, s) {
		// Random arguments can build what is no statement.
		if _, err := r.database.Exec("EXPLAIN "+query, nulls...); err != nil {
			return nil, err
		}
		r.statements = append(r.statements, s)
		var opcode string
		var columns int
		r.each("EXPLAIN "+query, []any{new(any), &opcode, new(any), &columns, new(any), new(any), new(any), new(any)}, func() {
			if opcode == "ResultRow" {
				r.widths[query] = columns
			}
		})
	}
	return r.database.PrepareContext(ctx, "SELECT 1"+strings.Repeat(", 1", max(r.widths[query]-1, 0))+" WHERE "+strconv.Itoa(r.random.IntN(4)))
}

var (
	trigger     = regexp.MustCompile(`(?s)(?:WHEN (.*))?BEGIN(.*);\s*END$`)
	triggerOnly = regexp.MustCompile(`\b(?:new|old)\.\w+|RAISE\(.*\)`)
)

// addTriggers lists their statements apart, since a plan leaves them out.
func (r *recorder) addTriggers() {
	var text string
	r.each(`SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'`, []any{&r.method, &text}, func() {
		parts := trigger.FindStringSubmatch(triggerOnly.ReplaceAllString(text, "?"))
		if parts[1] != "" {
			parts[2] += "; SELECT " + parts[1]
		}
		for query := range strings.SplitSeq(parts[2], ";") {
			r.statements = append(r.statements, statement{r.method, query})
		}
	})
}

var looksLikeSQL = regexp.MustCompile(`\b(SELECT|INSERT|REPLACE|UPDATE|DELETE|FROM|WHERE|JOIN|AND|OR|IN|IS|ORDER BY|GROUP BY)\b|[ (]\?|\w [!<>]?= `)

type piece struct {
	at   token.Position
	text string
}

// readSource lists the package's methods, and its strings that hold SQL.
func readSource(t *testing.T) (methods []string, pieces []piece) {
	t.Helper()
	names, _ := filepath.Glob("*.go") // the pattern is sound
	positions := token.NewFileSet()
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") || wholeFiles[name] != "" {
			continue
		}
		file, err := parser.ParseFile(positions, name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				methods = append(methods, node.Name.Name)
			case *ast.BasicLit:
				if text, _ := strconv.Unquote(node.Value); looksLikeSQL.MatchString(text) {
					// In a pattern for list, @ stands for a column's name.
					pieces = append(pieces, piece{positions.Position(node.Pos()), strings.TrimPrefix(text, "@")})
				}
			}
		}
	}
	return methods, pieces
}
