/** For the suites that download nothing. Node reads this file at each start, which can double its time. */
export default function dropExtraCertificates() {
  delete process.env.NODE_EXTRA_CA_CERTS;
}
