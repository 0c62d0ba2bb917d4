#!/bin/sh
# A web tier's life, from Ansible and from Salt. `make demo` runs this against the lab.
# After each step the openstack client, not Tenon, says which servers Nova has.
set -eu
cd "$(dirname "$0")/.."
stack=${1:-demo-$$}

step() {
    printf '\n==== %s\n' "$1"
}

fail() {
    printf '\nThe demo failed: %s\n' "$1" >&2
    exit 1
}

# show STATUS COMMAND...: runs a command that must exit so, and keeps its output in $output.
show() {
    wanted=$1 status=0
    shift
    printf '$ %s\n' "$*"
    output=$("$@") || status=$?
    printf '%s\n' "$output"
    [ "$status" -eq "$wanted" ] || fail "$1 exited with status $status"
}

expect_output() {
    case $output in
    *"$1"*) ;;
    *) fail "the output lacks '$1'" ;;
    esac
}

playbook() {
    status=$1
    shift
    show "$status" ansible-playbook examples/ansible/web.yaml -e "stack_name=$stack" "$@"
}

# expect_servers COUNT: shows the stack's running servers, and keeps them in $servers.
expect_servers() {
    servers=$(openstack --os-cloud lab server list --name "^$stack-" --no-name-lookup \
        --format value --column ID --column Name --column Status --sort-column Name)
    printf 'Nova has:\n%s\n' "${servers:-no server of this stack}"
    [ "$(printf %s "$servers" | grep -c .)" -eq "$1" ] || fail "Nova should have $1 servers"
    [ "$(printf %s "$servers" | grep -c ACTIVE)" -eq "$1" ] || fail "a server is not running"
}

expect_same_servers() {
    before=$servers
    expect_servers "$1"
    [ "$servers" = "$before" ] || fail "the servers are not the same"
}

step "1. Ansible previews the tier, and writes nothing"
playbook 0 --check
expect_output changed=1
expect_servers 0

step "2. Ansible creates it"
playbook 0
expect_output changed=1
expect_servers 2

step "3. A repeat leaves it alone"
playbook 0
expect_output changed=0
expect_same_servers 2

step "4. Salt adds a server to the same stack, and shows its plan"
show 0 salt-call --local --retcode-passthrough state.apply web "pillar={stack_name: $stack}"
expect_output web/2
expect_servers 3

step "5. Another zone would replace the servers, so the guard refuses"
playbook 2 -e servers=3 -e zone=az2
expect_output "replace web/0 (OS::Nova::Server"
expect_same_servers 3

step "6. Ansible deletes the tier"
playbook 0 -e stack_state=absent
expect_output changed=1
expect_servers 0
