"""Every reach into Streamlit's and Starlette's insides, so that an upgrade has one place to check.

tests/shell/test_insides.py fails clearly when one of these stops working.
"""

from streamlit.runtime import get_instance
from streamlit.runtime.scriptrunner import get_script_run_ctx


def came_by_history() -> bool:
    """Whether this run was started by the browser's Back or Forward button."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def tab_has_a_page() -> bool:
    """Whether the browser already shows a page, as it does when it finds a restarted server."""
    context = get_script_run_ctx()
    return bool(context and context.pages_manager.intended_page_script_hash)


def component_registry() -> object:
    """The running server's list of components."""
    return get_instance().bidi_component_registry
