#!/usr/bin/env bash
# What ./run demo renders, and how it fetches Sponza from a repository made here.
# shellcheck source=tests/cli/run_sandbox.sh
source "$(dirname "$0")/run_sandbox.sh"

run_expecting 0 demo --lights 10k
check called "myriad [render] [atrium] [--demo] [-o] [demo.png] [--lights] [10k]"
check said "The image is in demo.png"
run_expecting 0 demo -o "my image.exr"
check called "[-o] [my image.exr]"
check said "The image is in my image.exr"
DISPLAY=:9 run_expecting 0 demo --api gl
check called "myriad [view] [atrium] [--demo] [--api] [gl]"
DISPLAY=:9 run_expecting 0 demo -o a.png
check said "The image is in a.png"
FAILING=myriad run_expecting 7 demo
check not said "The image"

export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
origin=$sandbox/assets
clone=$project/downloads/glTF-Sample-Assets
sponza=Models/Sponza/glTF/Sponza.gltf

commit_file() {
    mkdir -p "$(dirname "$origin/$1")"
    echo "$1" >"$origin/$1"
    git -C "$origin" add --all
    git -C "$origin" -c user.name=Test -c user.email=test@example.invalid commit --quiet --message "Add $1"
}

check_nothing_is_left() {
    check test -z "$(ls -A "$project/downloads")"
    check not called "myriad [render]"
}

# There is no repository, and then one without Sponza.
run_expecting 128 demo --sponza
check_nothing_is_left
git init --quiet --initial-branch main "$origin"
git -C "$origin" config uploadpack.allowFilter true
commit_file Models/Duck/Duck.gltf
run_expecting 1 demo --sponza
check said "has no Models/Sponza"
check_nothing_is_left
commit_file "$sponza"

# The fetch is interrupted between the clone and its files.
cat >"$sandbox/mocks/git" <<END
#!/usr/bin/env bash
[[ \$* == *sparse-checkout* ]] || exec "$(command -v git)" "\$@"
kill -TERM \$PPID
END
chmod +x "$sandbox/mocks/git"
run_expecting 143 demo --sponza
check_nothing_is_left
rm "$sandbox/mocks/git"

run_expecting 0 demo --size 96x54 --sponza
check said "CRYENGINE Limited License Agreement: https://www.cryengine.com/ce-terms"
check called "[$clone/$sponza] [--demo] [--eye=-8.5,1.7,-0.3] [--target=10,3,-0.3] [-o] [demo.png] [--size]"
check cmp "$clone/$sponza" "$origin/$sponza"
check test "$(ls "$clone/Models")" = Sponza
check test "$(git -C "$clone" rev-list --count HEAD)" = 1
duck=$(git -C "$origin" rev-parse HEAD:Models/Duck/Duck.gltf)
check grep -qx "?$duck" <(git -C "$clone" rev-list --objects --missing=print HEAD)

# It is fetched once, and its licence is named every time.
rm -rf "$origin"
run_expecting 0 demo --sponza
check said CRYENGINE
check called "[$clone/$sponza]"
