#include "output/paper/latex_caption.h"

#include "base/intern.h"
#include "base/text.h"

#include <string.h>

#define SAFE_COMMANDS                                                                              \
    "cite|citep|citet|ref|eqref|autoref|cref|Cref|pageref|emph|textbf|textit|texttt|textsc|"       \
    "textsf|textrm|text|underline|textsubscript|textsuperscript|ldots|dots|S|quad|"                \
    "mathrm|mathbf|mathit|mathsf|mathtt|mathcal|mathbb|frac|sqrt|sum|prod|log|ln|exp|min|max|"     \
    "times|cdot|div|pm|le|leq|ge|geq|ne|neq|ll|gg|approx|sim|propto|infty|in|to|circ|dagger|"      \
    "rightarrow|leftarrow|uparrow|downarrow|left|right|lceil|rceil|lfloor|rfloor|bar|hat|tilde|"   \
    "alpha|beta|gamma|delta|epsilon|varepsilon|zeta|eta|theta|kappa|lambda|mu|nu|xi|pi|rho|"       \
    "sigma|tau|phi|chi|psi|omega|Gamma|Delta|Theta|Lambda|Pi|Sigma|Phi|Psi|Omega|SI|si|num"

const char *latex_caption_unsafe_part(const char *source) {
    int depth = 0;
    if (strstr(source, "^^")) /* TeX's way to spell any character, a backslash included */
        return "^^";
    for (const char *at = source; *at && depth >= 0; at++) {
        if (*at == '%' || *at == '#')
            return intern_printf("a bare %c", *at);
        depth += (*at == '{') - (*at == '}');
        if (*at != '\\')
            continue;
        size_t letters = strspn(at + 1, G_CSET_A_2_Z G_CSET_a_2_z "@");
        bool is_safe = letters ? text_is_one_of(intern_n(at + 1, letters), SAFE_COMMANDS)
                               : at[1] && strchr("%&_#${},;:! ()'\"`^~-", at[1]);
        if (!is_safe)
            return intern_n(at, 1 + letters);
        at += MAX(letters, 1);
    }
    return depth ? "unmatched braces" : NULL;
}
