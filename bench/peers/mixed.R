# R/qtl2's mixed model on the first few genes, with one kinship matrix. Prints the seconds for kinship, and for a gene.
library(qtl2)
words <- commandArgs(trailingOnly = TRUE)
read_matrix <- function(path) {
  cells <- scan(path, "", skip = 1, quiet = TRUE)
  names <- scan(path, "", nlines = 1, quiet = TRUE)
  cells <- matrix(cells, length(names))
  matrix(as.numeric(cells[-1, ]), length(names) - 1, dimnames = list(names[-1], cells[1, ]))
}
calls <- read_matrix(words[1])
expression <- read_matrix(words[2])[, seq_len(as.integer(words[3]))]
shares <- array(c(rbind(1 - calls / 2, calls / 2)), c(nrow(calls), 2, ncol(calls)))
dimnames(shares) <- list(rownames(calls), c("A", "B"), colnames(calls))
probs <- structure(list("1" = shares), class = c("calc_genoprob", "list"), is_x_chr = c("1" = FALSE), alleleprobs = TRUE)
once <- system.time(kinship <- decomp_kinship(calc_kinship(probs)))[["elapsed"]]
cat(once, system.time(scan1(probs, expression, kinship))[["elapsed"]] / ncol(expression))
