"""Bring the catalogues in locales/ up to date with the sources, and list what is left to translate."""

from sitebuild.steps import exit_on_build_error
from sitebuild.tools import BUILD_TOOLS, use_python_packages


def main() -> None:
    use_python_packages(BUILD_TOOLS)
    from sitebuild import catalogues  # needs the packages above

    catalogues.update_catalogues()
    for code in catalogues.TRANSLATED_CODES:
        for error in catalogues.find_catalogue_errors(
            catalogues.read_catalogue(code), catalogues.extract_messages()
        ):
            print(f"locales/{code}.po: {error}")


if __name__ == "__main__":
    with exit_on_build_error():
        main()
