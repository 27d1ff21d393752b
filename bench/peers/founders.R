# founders.R OUT CONTROL EXPRESSION COUNT: with a COUNT of 0, R/qtl2's founder probabilities on a grid of 1 cM. Otherwise its
# scan with kinship from the other chromosomes, where the time of COUNT genes is scaled up to all.
source("bench/peers/common.R")
library(qtl2)
cross <- read_cross2(arguments[2])
count <- as.integer(arguments[4])
kept <- paste0(arguments[1], ".rds")
grid <- insert_pseudomarkers(cross$gmap, step = 1)
if (count == 0 || !file.exists(kept) || file.mtime(kept) < file.mtime(arguments[2])) {
  time <- seconds(probs <- genoprob_to_alleleprob(calc_genoprob(cross, grid, error_prob = 0.002)))
  saveRDS(probs, kept, compress = FALSE)
}
if (count > 0) {
  probs <- readRDS(kept)
  expression <- read_matrix(arguments[3])
  once <- seconds(kinship <- decomp_kinship(calc_kinship(probs, "loco")))
  time <- once + seconds(lod <- scan1(probs, expression[, seq_len(count)], kinship)) * ncol(expression) / count
  save_table(data.frame(gene = colnames(lod), lod = apply(lod, 2, max)))
}
cat(time)
