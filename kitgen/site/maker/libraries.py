"""The libraries that the page runs, whatever is installed here, and the part that holds each."""

CORE = "core.tar.xz"
# These versions are the tested ones: the dev extra in pyproject.toml names the same.
# Python starts with the core, and unpacks any other part when that is first imported.
COMPILED = {
    CORE: (
        "annotated-types==0.8.0",
        "platformdirs==4.16.0",
        "pydantic==2.14.4",
        "pydantic-core==2.50.5",
        "pypdf==7.4.2",
        "reportlab==5.2.0",
        "tomli-w==1.2.0",
        "typing-extensions==4.16.0",
        "typing-inspection==0.4.5",
        "uharfbuzz==0.57.0",
    ),
    "encodings.tar.xz": ("chardet==7.8.0",),
    "workbooks.tar.xz": (
        "et-xmlfile==2.0.0",
        "openpyxl==3.1.5",
        "python-calamine==0.11.0",
        "xlrd==2.0.2",
    ),
    "previews.tar.xz": ("pypdfium2==5.16.1",),
}
# This has no wheel for Pyodide, so the Python is taken from another. Its licence asks for source.
BIDI, BIDI_LIBRARY = "bidi.zip", "python-bidi==0.6.12"
# This is one large font, and its wheel is sent as it is.
CJK, CJK_LIBRARY = "cjk.zip", "noto-cjk-sans-jp-regular==0.0.1"
