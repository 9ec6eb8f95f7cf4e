version: "2"

run:
  build-tags: [outside]
  allow-serial-runners: true

formatters:
  enable: [gofmt]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - exhaustive
    - gocritic
    - gocyclo
    - gosec
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: (_test\.go|test/.*\.go)$
        linters: [gosec]
  settings:
    errcheck:
      # It returns the problem that it has just listed, only so that a step can be added to that.
      exclude-functions: ["(*postern/internal/lib/fault.Problems).Add", "(*postern/internal/lib/fault.Error).Then"]
    exhaustive:
      default-signifies-exhaustive: true
    gocyclo:
      min-complexity: 22
    gosec:
      # Taint and name heuristics: paths come from the operator or are generated, and safehttp guards addresses.
      excludes: [G101, G117, G304, G703, G704, G705, G706]
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports point down only; see docs/architecture.md. Each rule lists what one floor may use of Postern.
    depguard:
      rules:
        web:
          files: ["!$test", "**/web/**"]
          deny: [{ pkg: postern/internal/cli }, { pkg: postern/internal/test }]
        server:
          files: ["!$test", "**/server/**"]
          deny: [{ pkg: postern/internal/cli }, { pkg: postern/internal/test }, { pkg: postern/web }]
        jobs-and-app:
          files: ["!$test", "**/jobs/*.go", "**/internal/app/**"]
          list-mode: lax
          deny: [{ pkg: postern/ }, { pkg: github.com/mark3labs/mcp-go, desc: MCP stays in server }]
          allow: [postern/internal/app, postern/internal/service, postern/internal/lib, postern/db, postern/platforms, postern/tenant]
        services:
          files: ["!$test", "**/internal/service/**"]
          list-mode: lax
          deny: [{ pkg: postern/ }, { pkg: github.com/mark3labs/mcp-go, desc: MCP stays in server }]
          allow: [postern/internal/service, postern/internal/lib, postern/db, postern/platforms, postern/tenant]
        db:
          files: ["!$test", "**/db/*.go"]
          list-mode: lax
          deny: [{ pkg: postern/ }]
          allow: [postern/internal/lib, postern/migrations]
        platforms-and-tenant:
          files: ["!$test", "!**/*test/**", "**/platforms/**", "**/tenant/**"]
          list-mode: lax
          deny: [{ pkg: postern/ }]
          allow: [postern/internal/lib, postern/platforms, postern/tenant]
        leaves:
          files: ["!$test", "**/internal/lib/**"]
          list-mode: lax
          deny: [{ pkg: postern/ }]
          allow: [postern/internal/lib]
        sql:
          files: ["!$test", "!**/db/*.go"]
          deny: [{ pkg: database/sql, desc: SQL lives in db }]
