// A content script cannot be a module itself, but it can import one.
import(chrome.runtime.getURL('extension/content/main.js'));
