"""Made-up profiles in pprof's protocol buffers, with the numbers of profile.proto."""


def varint(number):
    number &= 2**64 - 1
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number, value):
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    return varint(number << 3 | 2) + varint(len(value)) + value


def message(*values):
    """Its fields are numbered from 1, and None leaves one out."""
    return b"".join(field(i, value) for i, value in enumerate(values, 1) if value is not None)


def profile(types, samples, packed=True, period=None, default=None):
    """A sample is a stack, root first, and its values. In a stack, "a+b" is b inlined in a, and
    "?" has no symbol. Every function is at line 7 of /src/app.go."""
    strings, functions, locations = {"": 0}, {}, {}

    def string(text):
        return strings.setdefault(text, len(strings))

    def repeated(number, values):
        if packed:
            return field(number, b"".join(map(varint, values)))
        return b"".join(field(number, value) for value in values)

    out = b"".join(field(1, message(string(name), string(unit))) for name, unit in types)
    for stack, values in samples:
        ids = [locations.setdefault(frame, 1000 - len(locations)) for frame in stack.split()]
        out += field(2, repeated(1, ids[::-1]) + repeated(2, values))
    out += field(3, message(1, None, None, None, string("/usr/lib/libcodec.so")))
    for frame, location in locations.items():
        inlined = [functions.setdefault(name, 50 + len(functions))
                   for name in frame.split("+") if name != "?"]
        lines = b"".join(field(4, message(function, 7)) for function in inlined[::-1])
        out += field(4, message(location, 1, 4096) + lines)
    for name, function in functions.items():
        out += field(5, message(function, string(name), None, string("/src/app.go")))
    if period:
        out += field(11, message(string(period[0]), string(period[1]))) + field(12, period[2])
    if default:
        out += field(14, string(default))
    return out + b"".join(field(6, text.encode()) for text in strings)


def cpu(packed=True):
    stacks = {"main walk walk": 30, "main walk+hash": 50, "main ?": 15, "main": 5}
    return profile([("samples", "count"), ("cpu", "nanoseconds")],
                   [(stack, [count, count * 10**7]) for stack, count in stacks.items()],
                   packed, period=("cpu", "nanoseconds", 10**7))


def heap():
    types = [("alloc_objects", "count"), ("alloc_space", "bytes"), ("inuse_objects", "count"),
             ("inuse_space", "bytes")]
    return profile(types, [("main cache", [4, 4096, 4, 4096]), ("main scratch", [9, 9000, 0, 0])],
                   default="alloc_space")
