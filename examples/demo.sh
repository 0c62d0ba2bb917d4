#!/bin/sh
# One stack's life, from Ansible and from Salt. `make demo` runs this against the lab.
# After each step the openstack client, not Tenon, says what Heat holds.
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

# Runs a command, shows it with its output, and keeps that in $output.
show() {
    printf '$ %s\n' "$*"
    status=0
    output=$("$@") || status=$?
    printf '%s\n' "$output"
    [ "$status" -eq 0 ] || fail "$1 exited with status $status"
}

# expect WHAT TEXT PART: TEXT must contain PART.
expect() {
    case $2 in
    *"$3"*) ;;
    *) fail "$1 lacks '$3'" ;;
    esac
}

playbook() {
    show ansible-playbook examples/ansible/greeting.yaml -e "stack_name=$stack" "$@"
}

heat() {
    openstack --os-cloud lab stack "$@" --format value
}

expect_no_stack() {
    found=$(heat list --property "name=$stack")
    [ -z "$found" ] || fail "Heat has the stack $stack"
    echo "Heat has no stack $stack."
}

expect_greeting() {
    found=$(heat output show "$stack" message --column output_value)
    expect "The stack's output" "$found" "$1, "
    echo "Heat's stack $stack says: $found"
}

step "1. Ansible previews the stack, and writes nothing"
playbook --check --diff
expect "The recap" "$output" "changed=1"
expect_no_stack

step "2. Ansible creates it"
playbook
expect "The recap" "$output" "changed=1"
expect_greeting Hello

step "3. A repeat leaves it alone"
events_before=$(heat event list "$stack")
playbook
expect "The recap" "$output" "changed=0"
events_after=$(heat event list "$stack")
[ "$events_after" = "$events_before" ] || fail "the repeat wrote to the stack"
echo "Heat has no new event."

step "4. Salt changes the same stack, and shows the difference"
show salt-call --local --retcode-passthrough state.apply greeting "pillar={stack_name: $stack}"
expect "Salt's old value" "$output" Hello
expect "Salt's new value" "$output" Bonjour
expect_greeting Bonjour

step "5. Ansible deletes it"
playbook -e stack_state=absent
expect "The recap" "$output" "changed=1"
expect_no_stack
