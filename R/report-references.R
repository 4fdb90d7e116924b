#' The APA entries of the works that a text cites, in alphabetical order
#' @param text String.
#' @param style List from `report_style()`.
#' @noRd
cited_references <- function(text, style) {
  entry <- function(before, italic, after) {
    paste0(before, " ", style$italic(italic), after)
  }
  entries <- c(
    "Davies, 1987" = entry(
      "Davies, R. B. (1987). Hypothesis testing when a nuisance parameter is
       present only under the alternative.",
      "Biometrika, 74", "(1), 33\u201343."
    ),
    "Hemmer et al." = entry(
      "Hemmer, P., Steyvers, M., & Miller, B. (2010). The wisdom of crowds with
       informative priors. In S. Ohlsson & R. Catrambone (Eds.),",
      "Proceedings of the 32nd Annual Conference of the Cognitive Science
       Society",
      ". Cognitive Science Society."
    ),
    "Holm's (1979)" = entry(
      "Holm, S. (1979). A simple sequentially rejective multiple test
       procedure.",
      "Scandinavian Journal of Statistics, 6", "(2), 65\u201370."
    ),
    "judgr authors" = entry(
      "judgr authors. (2026).",
      "judgr: Better measurements from human ratings and orderings",
      paste0(" (Version ", judgr_version(), ") [Computer software].")
    ),
    "McGraw & Wong" = entry(
      "McGraw, K. O., & Wong, S. P. (1996). Forming inferences about some
       intraclass correlation coefficients.",
      "Psychological Methods, 1",
      "(1), 30\u201346. https://doi.org/10.1037/1082-989X.1.1.30"
    ),
    "Minka, 2001" = entry(
      "Minka, T. P. (2001). Expectation propagation for approximate Bayesian
       inference. In",
      "Proceedings of the 17th Conference on Uncertainty in Artificial
       Intelligence",
      ". https://arxiv.org/abs/1301.2294"
    ),
    "Mozer et al." = entry(
      "Mozer, M. C., Link, B., & Pashler, H. (2011). An unsupervised
       decontamination procedure for improving the reliability of human
       judgments. In J. Shawe-Taylor, R. Zemel, P. Bartlett, F. Pereira, & K. Q.
       Weinberger (Eds.),",
      "Advances in neural information processing systems",
      " (Vol. 24). Curran Associates."
    ),
    "Satterthwaite" = entry(
      "Satterthwaite, F. E. (1946). An approximate distribution of estimates of
       variance components.",
      "Biometrics Bulletin, 2",
      "(6), 110\u2013114. https://doi.org/10.2307/3002019"
    ),
    "Thurstone's (1927)" = entry(
      "Thurstone, L. L. (1927). A law of comparative judgment.",
      "Psychological Review, 34",
      "(4), 273\u2013286. https://doi.org/10.1037/h0070288"
    ),
    "Westfall & Young" = entry(
      "Westfall, P. H., & Young, S. S. (1993).",
      "Resampling-based multiple testing: Examples and methods for p-value
       adjustment",
      ". Wiley."
    )
  )
  cited <- vapply(names(entries), grepl, logical(1), text, fixed = TRUE)
  gsub("\\s+", " ", unname(entries[cited]))
}
