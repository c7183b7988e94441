/** Matches a word of a command that may be the server's own source, and not a package's runner. */
export const SOURCE_FILE = /^(?!.*(?:node_modules|site-packages)[\\/]).*\.(?:py|[mc]?[jt]sx?)$/i;
