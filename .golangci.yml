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
    # Imports point down only; see docs/architecture.md.
    depguard:
      rules:
        below-cli:
          files: ["!$test", "!**/main.go", "!**/internal/cli/**", "!**/internal/*test/**"]
          deny:
            - { pkg: postern/internal/cli, desc: only main uses the commands }
            - { pkg: postern/web, desc: only internal/cli uses the pages }
        below-server:
          files: ["!$test", "!**/internal/cli/**", "!**/internal/*test/**", "!**/web/**", "!**/server/**"]
          deny:
            - { pkg: postern/server, desc: imports point down }
            - { pkg: github.com/mark3labs/mcp-go, desc: MCP stays in server }
        below-jobs:
          files: ["!$test", "!**/internal/cli/**", "!**/internal/*test/**", "!**/web/**", "!**/server/**", "!**/jobs/**"]
          deny:
            - { pkg: postern/jobs, desc: imports point down }
        storage:
          files: ["**/db/*.go"]
          list-mode: lax
          deny:
            - { pkg: postern/, desc: db imports only leaves and migrations }
          allow: [postern/db, postern/migrations, postern/internal/lib/fault]
        networks-and-leaves:
          files:
            - "!$test"
            - "!**/*test/**"
            - "**/platforms/**"
            - "**/tenant/**"
            - "**/internal/{fault,jsonargs,jsondepth,picture,safehttp,secret,span,suggest,video}/**"
          list-mode: lax
          deny:
            - { pkg: postern/, desc: "platforms, tenant and leaves import only leaves" }
          allow:
            - postern/platforms
            - postern/tenant
            - postern/internal/lib/fault
            - postern/internal/lib/jsonargs
            - postern/internal/lib/jsondepth
            - postern/internal/lib/picture
            - postern/internal/lib/safehttp
            - postern/internal/lib/secret
            - postern/internal/lib/duration
            - postern/internal/lib/suggest
            - postern/internal/lib/video
        sql:
          files: ["!$test", "!**/db/*.go"]
          deny:
            - { pkg: database/sql, desc: SQL lives in db }
