# shellcheck shell=bash
# Runs shell functions side by side. The caller sets `scratch` to a folder for their logs.

step() {
    printf '\n==> %s\n' "$*"
    "$@"
}

# Each stage's output is printed in one piece as it ends. This fails if any did, once all have ended.
side_by_side() {
    local stage pid pids=() failed=()
    printf '\n#### Starting: %s\n' "$*"
    # Without job control, a stage and all that it starts would ignore SIGINT.
    set -m
    for stage; do
        run_stage "$stage" </dev/null &
        pids+=($!)
    done
    set +m
    trap 'kill -TERM -- "${pids[@]/#/-}" 2>/dev/null || true; wait; exit 1' INT TERM HUP
    for pid in "${pids[@]}"; do
        wait "$pid" || failed+=("$1")
        shift
    done
    trap - INT TERM HUP
    if ((${#failed[@]})); then
        printf '\n#### Failed: %s\n' "${failed[*]}"
        return 1
    fi
}

run_stage() {
    local log="${scratch:?}/$1.log" began=$SECONDS status
    trap : TERM # A stage that is stopped still shows how far it came.
    # Bash ignores `set -e` in a command whose status is tested, so the status is read afterwards.
    set +e
    (
        set -e
        "$1"
    ) >"$log" 2>&1
    status=$?
    {
        flock 9
        printf '\n#### %s\n' "$1"
        cat "$log"
        printf '#### %s ended with status %d after %d s\n' "$1" "$status" $((SECONDS - began))
    } 9>"$scratch/output.lock"
    return "$status"
}
