envgen-profile(5)

# NAME

envgen-profile - what envgen builds, and for which board

# SYNOPSIS

```
board: raspberry-pi-4
stack:
  armnn:
    backends: [ref, neon]
    parsers: [onnx]
```

# DESCRIPTION

A profile is a YAML file. *envgen check* validates one, *envgen show* prints it
with every default, and *envgen list* names the boards and recipes. *envgen
schema profile* prints a JSON Schema for editors.

# KEYS

Each is followed by its default.

@LIST@
# SEE ALSO

*envgen*(1), and _profiles.md_, _boards.md_ and _recipes.md_ in its full manual.
