# Copy this to .github/workflows/, and set the three values under env.
name: AgentThread

on:
  pull_request:
  push:
    branches: [main]

env:
  SPECS: specs # your package
  AGENTTHREAD_REPOSITORY: your-org/agentthread # your copy of AgentThread, which is not published
  AGENTTHREAD_REF: main # better, a commit

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: ${{ env.AGENTTHREAD_REPOSITORY }}
          ref: ${{ env.AGENTTHREAD_REF }}
          path: .agentthread
      - uses: actions/setup-go@v5
        with:
          go-version-file: .agentthread/go.mod
          cache-dependency-path: .agentthread/go.sum
      - run: go install -C .agentthread ./cmd/agentthread

      # Exit 1 is a finding and 3 less than a full check. Both fail the job, at its last step.
      - name: Write the reports
        run: |
          for target in html:report.html markdown:report.md sarif:report.sarif; do
            agentthread report "$SPECS" --format "${target%:*}" -o "${target#*:}" || [ $? -ne 2 ]
          done
          cat report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: assurance-report
          path: report.html
      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: report.sarif
      - run: agentthread fmt --check "$SPECS"
      - run: agentthread check "$SPECS" --timeout 10m
