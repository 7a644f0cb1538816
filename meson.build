project(
  'benchfolio',
  'c',
  version: '0.2.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-ffp-contract=off', # the same digits on every processor
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wno-format-nonliteral',
    '-Wno-missing-field-initializers', # tables leave optional fields out
    '-Wno-unused-parameter', # callbacks
  ),
  language: 'c',
)

libraries = [cc.find_library('csv', has_headers: 'csv.h'), cc.find_library('m'), dependency('threads')]
foreach name : [
  'cairo', 'fontconfig', 'gsl', 'icu-i18n', 'icu-uc', 'json-c', 'libarchive', 'libpcre2-8', 'libxml-2.0', 'md4c', 'nettle',
  'pangocairo', 'pangoft2', 'yaml-0.1', 'zlib',
]
  libraries += dependency(name, include_type: 'system')
endforeach
libraries += dependency('glib-2.0', version: '>=2.68', include_type: 'system')
libraries += dependency('gio-2.0').partial_dependency(link_args: true) # its headers are GLib's
# For its demangler. Named so, it needs no C++ compiler or headers.
libraries += declare_dependency(link_args: '-l:libstdc++.so.6')

datadir = get_option('datadir') / 'benchfolio'

# The files that become part of the program; see src/base/resources.h.
built_in = []
subdir('templates')
subdir('fonts')
subdir('formats')
subdir('src')

# The sanitizers have a malloc of their own.
is_sanitized = get_option('b_sanitize') != 'none'
wraps_malloc = not is_sanitized and cc.has_function('__libc_malloc')
benchfolio = executable(
  'benchfolio',
  'src/cli/fatal.c',
  'src/cli/main.c',
  c_args: wraps_malloc ? '-DWRAP_MALLOC' : [],
  dependencies: core,
  install: true,
)

# The program prints its own man page and completion scripts, so a cross build has none.
generated = []
if meson.can_run_host_binaries()
  foreach topic, file : {
    'man': ['benchfolio.1', get_option('mandir') / 'man1'],
    'bash': ['benchfolio.bash', get_option('datadir') / 'bash-completion/completions'],
    'zsh': ['_benchfolio', get_option('datadir') / 'zsh/site-functions'],
  }
    generated += custom_target(
      file[0],
      output: file[0],
      command: [benchfolio, 'reference', topic],
      capture: true,
      install: true,
      install_dir: file[1],
    )
  endforeach
endif

install_subdir('docs', install_dir: get_option('datadir') / 'doc/benchfolio', strip_directory: true)

test_programs = [executable('gate-simulation', 'tools/bench/gate_simulation.c', dependencies: core)]

subdir('tests')

# Debian installs pytest for the system's Python, which need not be first on the PATH.
python = find_program('/usr/bin/python3', 'python3', required: false)
if python.found()
  pytest_files = run_command(
    python,
    '-c', 'import fnmatch, os, sys; print(*sorted(fnmatch.filter(os.listdir(sys.argv[1]), "test_*.py")))',
    meson.project_source_root() / 'tests',
    check: true,
  ).stdout().split()
  foreach file : pytest_files
    if file != 'test_units.py' # it runs the C programs, which are tests of their own here
      test(
        file.substring(5, -3),
        python,
        args: ['-m', 'pytest', '-n', '0', 'tests' / file] + (is_sanitized ? ['-m', 'not unsanitized'] : []),
        env: {'BENCHFOLIO_BUILD': meson.project_build_root()},
        workdir: meson.project_source_root(),
        depends: [benchfolio, generated, test_programs],
        suite: 'end-to-end',
        timeout: 0,
      )
    endif
  endforeach
endif
