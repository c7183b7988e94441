/** Packages whose name on PyPI is not the name that is imported. */
const RENAMED: Record<string, string> = {
  attr: 'attrs',
  bs4: 'beautifulsoup4',
  Crypto: 'pycryptodome',
  cv2: 'opencv-python',
  dateutil: 'python-dateutil',
  docx: 'python-docx',
  dotenv: 'python-dotenv',
  fitz: 'pymupdf',
  git: 'GitPython',
  github: 'PyGithub',
  'google.genai': 'google-genai',
  'google.generativeai': 'google-generativeai',
  'google.protobuf': 'protobuf',
  googleapiclient: 'google-api-python-client',
  grpc: 'grpcio',
  jose: 'python-jose',
  jwt: 'PyJWT',
  magic: 'python-magic',
  multipart: 'python-multipart',
  'mysql.connector': 'mysql-connector-python',
  MySQLdb: 'mysqlclient',
  OpenSSL: 'pyOpenSSL',
  PIL: 'pillow',
  pptx: 'python-pptx',
  psycopg2: 'psycopg2-binary',
  pythoncom: 'pywin32',
  pywintypes: 'pywin32',
  serial: 'pyserial',
  skimage: 'scikit-image',
  sklearn: 'scikit-learn',
  win32api: 'pywin32',
  win32com: 'pywin32',
  yaml: 'PyYAML',
};

/** Packages that servers often use, and that PyPI has under the name that is imported. */
const SAME_NAME =
  `aiofiles aiohttp akshare anthropic anyio asyncpg boto3 chromadb click dashscope fastapi
  fastmcp flask httpx jinja2 langchain loguru lxml matplotlib mcp numpy openai openpyxl pandas playwright
  psutil pydantic pydantic_settings pymongo pymysql pypdf redis requests rich scipy selenium sqlalchemy
  starlette torch tqdm transformers tushare typer typing_extensions uvicorn websockets`.split(
    /\s+/,
  );

/** Common names of a project's own modules. A PyPI package with such a name is unrelated. */
export const USUAL_OWN_NAMES =
  `api app common config constants core database db handlers helper helpers
  lib main models prompts resources schemas server service services settings shared src tool tools util
  utils`.split(/\s+/);

/** The name on PyPI of the package that has this module, if it is a well-known one. */
export function knownDistribution(module: string): string | undefined {
  const [top = ''] = module.split('.');
  const renamed = Object.entries(RENAMED).find(([name]) => `${module}.`.startsWith(`${name}.`));
  return renamed?.[1] ?? (SAME_NAME.includes(top) ? top : undefined);
}
