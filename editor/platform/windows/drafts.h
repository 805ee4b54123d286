#ifndef NS_PLATFORM_WINDOWS_DRAFTS_H
#define NS_PLATFORM_WINDOWS_DRAFTS_H

/* From now on, Ctrl+C removes this process's drafts before it ends. */
void ns_os_remove_drafts_on_interrupt(void);

#endif
